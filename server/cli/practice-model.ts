import { Command } from 'commander'
import {
  interruption,
  jsonOption,
  portOption,
  printResult,
  untilAborted,
  wholeNumber,
} from './support'

export const practiceModelCommand = (): Command =>
  new Command('practice-model')
    .description('serve the simulated model as `practice` under /v1')
    .addOption(portOption().makeOptionMandatory())
    .option('--latency <ms>', 'wait this long before each reply', wholeNumber(0), 0)
    .addOption(jsonOption())
    .action(async (options: { port: number; latency: number; json?: boolean }) => {
      const signal = interruption()
      const { servePracticeModel } = await import('@/server/practice/serve')
      const { baseUrl, close } = await servePracticeModel({
        port: options.port,
        latencyMs: options.latency,
      })
      printResult(
        options,
        { url: baseUrl, model: 'practice' },
        `The simulated model \`practice\` is at ${baseUrl}`,
      )
      await untilAborted(signal)
      await close()
    })
