import { Command, Option } from 'commander'
import { joinLink } from '@/core/access/account'
import { exposureOf, isLoopback } from '@/server/web/exposure'
import type { Workbench } from '@/server/workbench'
import { urlOption } from './account'
import {
  interruption,
  jsonOption,
  portOption,
  printResult,
  untilAborted,
  withWorkbench,
} from './support'

interface Options {
  port: number
  host: string
  url?: string
  accounts?: boolean
  dev?: boolean
  json?: boolean
}

async function firstAdminLink({ db }: Workbench, origin: string): Promise<string | undefined> {
  const token = await (await import('@/server/access/join')).firstAdminToken(db)
  return token && joinLink(origin, token)
}

const UNENCRYPTED =
  'Passwords cross the network unencrypted. Put a TLS proxy in front, and name its address in --url.'

export const serveCommand = (): Command =>
  new Command('serve')
    .description('serve the app, with a worker')
    .addOption(portOption().default(3000).env('PORT'))
    .option(
      '--host <host>',
      'the address to listen on; beyond loopback, people sign in',
      '127.0.0.1',
    )
    .addOption(urlOption())
    .option('--accounts', 'have people sign in on loopback too')
    .addOption(new Option('--dev', 'compile pages as they change').hideHelp())
    .addOption(jsonOption())
    .action(async (options: Options) => {
      const exposure = exposureOf(options)
      const signal = interruption()
      const [{ listen }, { startWorker }, { addFirstExample }, { prepareIndexes }] =
        await Promise.all([
          import('@/server/web/listen'),
          import('@/server/jobs/worker'),
          import('@/server/services/example'),
          import('@/server/services/browse/current-index'),
        ])
      // Next logs to stdout, which is for our result alone.
      console.log = console.error
      // The port first: if it is taken, say so before anything slow.
      const site = await listen(options, exposure)
      await withWorkbench(async (wb) => {
        const worker = startWorker(wb, { logs: true })
        try {
          await addFirstExample(wb, signal, () =>
            console.error('First start: putting an example dataset through the pipeline…'),
          )
          // Whoever needs an index will hear why it cannot be built.
          prepareIndexes(wb).catch(() => {})
          const { accounts } = await site.open(wb)
          const origin = exposure.origin ?? site.url
          const setupLink = accounts ? await firstAdminLink(wb, origin) : undefined
          printResult(
            options,
            { url: site.url, home: wb.env.home, accounts, setupLink },
            `VeriEvol Workbench is at ${origin}`,
            `Data folder: ${wb.env.home}`,
            ...(setupLink ? [`To become the first admin, open ${setupLink}`] : []),
          )
          if (!isLoopback(options.host) && !origin.startsWith('https:')) console.error(UNENCRYPTED)
          await untilAborted(signal)
        } finally {
          await Promise.all([site.close(), worker.stop()])
        }
      }).finally(site.close)
    })

export const workerCommand = (): Command =>
  new Command('worker')
    .description('carry out runs, without the app')
    .addOption(jsonOption())
    .action(async (options: { json?: boolean }) => {
      const signal = interruption()
      const { startWorker } = await import('@/server/jobs/worker')
      await withWorkbench(async (wb) => {
        const worker = startWorker(wb, { logs: true })
        printResult(options, { home: wb.env.home }, `Waiting for runs. Data folder: ${wb.env.home}`)
        await untilAborted(signal)
        await worker.stop()
      })
    })
