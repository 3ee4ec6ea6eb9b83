import { Command, Option } from 'commander'
import { z } from 'zod'
import { joinLink, nameSchema } from '@/core/access/account'
import { roles, type Role } from '@/core/access/roles'
import { originOf } from '@/server/web/exposure'
import { parseOptions } from './parse-options'
import { jsonOption, printResult, withWorkbench } from './support'

interface Options {
  url?: string
  json?: boolean
}

const people = () => import('@/server/access/people')

export const urlOption = (): Option =>
  new Option('--url <url>', 'the address at which people reach the app').env('VERIEVOL_URL')

async function printLink(name: string, options: Options, make: () => Promise<string>) {
  const origin = options.url ? originOf(options.url) : ''
  const link = joinLink(origin, await make())
  const where = origin ? '' : ', after the app’s address'
  printResult(options, { link }, `${name} can choose a password, once, at this link${where}:`, link)
}

async function invite(typed: string, options: Options & { role: Role }): Promise<void> {
  const { name } = parseOptions(z.object({ name: nameSchema }), { name: typed })
  const { invite } = await people()
  await printLink(name, options, () =>
    withWorkbench(({ db }) => invite(db, null, name, options.role)),
  )
}

async function reset(name: string, options: Options): Promise<void> {
  const { newLink } = await people()
  await printLink(name, options, () => withWorkbench(({ db }) => newLink(db, null, name)))
}

async function list(options: Options): Promise<void> {
  const { listPeople } = await people()
  const all = await withWorkbench(({ db }) => listPeople(db))
  const lines = all.map(({ name, role, status }) => `${name}: ${role ? `${role}, ` : ''}${status}`)
  printResult(options, { people: all }, lines.join('\n') || 'There are no accounts.')
}

export function accountCommand(): Command {
  const command = new Command('account').description('let people in from the console')
  command.command('list').description('list the people').addOption(jsonOption()).action(list)
  command
    .command('invite <name>')
    .description('print a one-time link for a new person')
    .addOption(new Option('--role <role>', 'what they may do').choices(roles).default('reviewer'))
    .addOption(urlOption())
    .addOption(jsonOption())
    .action(invite)
  command
    .command('reset <name>')
    .description('print a one-time link for someone who has forgotten their password')
    .addOption(urlOption())
    .addOption(jsonOption())
    .action(reset)
  return command
}
