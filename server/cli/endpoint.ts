import { Command, Option } from 'commander'
import { text } from 'node:stream/consumers'
import { InputError } from '@/core/errors'
import { presets, type PresetName } from '@/core/presets'
import { parseOptions } from './parse-options'
import { jsonOption, printResult, withWorkbench } from './support'

interface AddOptions {
  model: string
  preset?: PresetName
  baseUrl?: string
  keyStdin?: boolean
  prices?: string
  json?: boolean
}

const service = () => import('@/server/services/endpoints')

async function add(name: string, options: AddOptions): Promise<void> {
  const { newEndpointSchema, saveEndpoint } = await service()
  const [prompt, completion] = options.prices?.split(',').map(parseFloat) ?? []
  const endpoint = parseOptions(newEndpointSchema, {
    ...options,
    name,
    baseUrl: options.baseUrl ?? presets[options.preset ?? 'other'].baseUrl,
    // Never an argument, which other users of the machine could read.
    apiKey: options.keyStdin ? await text(process.stdin) : undefined,
    prices: options.prices && { prompt, completion },
  })
  printResult(options, await withWorkbench((wb) => saveEndpoint(wb, endpoint)), `Saved ${name}.`)
}

async function list(options: { json?: boolean }): Promise<void> {
  const endpoints = await withWorkbench((await service()).listEndpoints)
  const lines = endpoints.map(
    ({ id, name, source, model, baseUrl }) =>
      `${source === 'saved' ? name : id}: ${model} ${baseUrl ? `at ${baseUrl}` : '(simulated)'}`,
  )
  printResult(options, { endpoints }, ...lines)
}

async function test(name: string, options: { json?: boolean }): Promise<void> {
  const { testEndpoint } = await import('@/server/services/test-endpoint')
  const result = await withWorkbench((wb) => testEndpoint(wb, name))
  printResult(options, result, result.message)
  if (!result.ok) process.exitCode = 1
}

async function remove(name: string, options: { json?: boolean }): Promise<void> {
  const { chooseEndpoint, deleteEndpoint } = await service()
  await withWorkbench(async (wb) => {
    const { endpoint } = await chooseEndpoint(wb, name)
    if (endpoint.source !== 'saved') throw new InputError(`“${name}” is not a saved endpoint.`)
    await deleteEndpoint(wb, endpoint.id)
  })
  printResult(options, { removed: name }, `Removed ${name} and its key.`)
}

export function endpointCommand(): Command {
  const endpoint = new Command('endpoint').description(
    'manage the saved endpoints, as Settings does',
  )
  endpoint
    .command('add <name>')
    .description('save an endpoint')
    .requiredOption('--model <model>', 'a vision model that it serves')
    .addOption(new Option('--preset <kind>', 'the kind of server').choices(Object.keys(presets)))
    .option('--base-url <url>', "its address (default: the preset's)")
    .option('--key-stdin', 'read its API key from stdin')
    .option('--prices <prompt,completion>', 'US dollars for a million tokens')
    .action(add)
  endpoint.command('list').description('list them').action(list)
  endpoint.command('test <name>').description('ask one about a small image').action(test)
  endpoint.command('remove <name>').description('remove one, and its key').action(remove)
  for (const command of endpoint.commands) command.addOption(jsonOption())
  return endpoint
}
