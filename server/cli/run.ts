import { Argument, Command, Option } from 'commander'
import type { LaunchMode, LaunchRequest } from '@/core/run-settings'
import { withBudgetOptions } from './budget-options'
import {
  datasetOption,
  interruption,
  jsonOption,
  pairs,
  printResult,
  share,
  wholeNumber,
  withWorkbench,
} from './support'

type Options = Omit<LaunchRequest, 'mode'> & {
  role?: Record<string, string>
  search?: string
  skills?: string[]
  contracts?: string[]
  operators?: string
  minPassRate?: number
  maxPassRate?: number
  solverConfidence?: number
  verifierConfidence?: number
  estimate?: boolean
  json?: boolean
}

const list = (text: string) => text.split(',').map((item) => item.trim())

async function run(mode: LaunchMode, options: Options): Promise<void> {
  const signal = interruption()
  const { launchRequestSchema } = await import('@/core/run-settings')
  const { parseOptions } = await import('./parse-options')
  const { solverConfidence, verifierConfidence, skills, contracts } = options
  const launch = parseOptions(launchRequestSchema, {
    ...options,
    mode,
    roles: options.role,
    seeds: { search: options.search },
    band: { min: options.minPassRate, max: options.maxPassRate },
    mix: { source: options.operators, skills, contracts },
    thresholds: { solverConfidence, verifierConfidence },
  })

  await withWorkbench(async (wb) => {
    const { estimateRun } = await import('@/server/services/runs/estimate')
    const estimate = await estimateRun(wb, launch)
    const { taken, unit, calls, cost } = estimate
    if (options.estimate) {
      const price = cost === null ? 'no price is known' : `about $${cost.toFixed(2)}`
      return printResult(options, estimate, `${taken} ${unit}: about ${calls} calls; ${price}.`)
    }
    const { reportNothingToDo, seeThrough } = await import('./see-through')
    if (taken === 0) {
      const { nothingOpen } = await import('@/server/services/runs/open-work')
      const hint = mode === 'calibrate' ? '' : ' With --again it also takes finished ones.'
      return reportNothingToDo(wb, options, nothingOpen(launch) + hint)
    }
    const { id } = await (await import('@/server/services/runs/launch')).launchRun(wb, launch)
    await seeThrough(wb, [id], { ...options, signal })
  })
}

export const runCommand = (): Command =>
  withBudgetOptions(new Command('run'))
    .description('verify seeds as they are, evolve them, roll samples out, or calibrate a model')
    .addArgument(new Argument('<mode>').choices(['verify', 'evolve', 'rollouts', 'calibrate']))
    .addOption(datasetOption())
    .option('--search <text>', 'only seeds with this in their question or source id')
    .option('--limit <n>', 'take at most this many', wholeNumber(1))
    .option('--again', 'also take what an earlier run finished')
    .option('--estimate', 'print the expected calls and cost, and run nothing')
    .addOption(jsonOption())
    .optionsGroup('Models:')
    .option('--endpoint <name[:model]>', '`practice`, or a saved endpoint', 'environment')
    .option(
      '--role <role=name[:model]>',
      'another endpoint for one role; may be repeated',
      pairs('role=endpoint'),
    )
    .option('--concurrency <n>', 'model calls in flight (default: 8)', wholeNumber(1, 256))
    .option(
      '--max-tokens <n>',
      "the longest reply (default: the endpoint's own limit)",
      wholeNumber(16),
    )
    .option('--retries <n>', 'further tries of a failed call (default: 3)', wholeNumber(0, 20))
    .optionsGroup('The answer gate:')
    .option(
      '--solver-confidence <p>',
      'the least that counts toward consensus (default: 0.75)',
      share,
    )
    .option('--verifier-confidence <p>', 'the least that passes (default: 0.8)', share)
    .optionsGroup('Evolution:')
    .addOption(
      new Option('--from <what>', 'what to evolve (default: seeds)').choices(['seeds', 'samples']),
    )
    .option(
      '--candidates <k>',
      'questions to propose for each seed (default: 3)',
      wholeNumber(1, 8),
    )
    .option('--keep <n>', 'how many of them to verify (default: 2)', wholeNumber(1, 8))
    .option(
      '--rounds <n>',
      'evolve accepted samples again, up to this round (default: 1)',
      wholeNumber(1, 5),
    )
    .addOption(
      new Option('--operators <source>', 'where operators come from').choices([
        'composed',
        'topic-presets',
        'custom',
      ]),
    )
    .option('--skills <a,b>', 'only these reasoning skills', list)
    .option('--contracts <a,b>', 'only these answer contracts', list)
    .option('--adaptive', 'shift the mix toward the operators that pay')
    .optionsGroup('Rollouts:')
    .option(
      '--draws <n>',
      "the student's draws on a sample (default: 16; none in an evolve run)",
      wholeNumber(1, 256),
    )
    .option(
      '--min-pass-rate <p>',
      'a sample seeds the next round only above this (default: 0)',
      share,
    )
    .option('--max-pass-rate <p>', 'and only below this (default: 1)', share)
    .action(run)
