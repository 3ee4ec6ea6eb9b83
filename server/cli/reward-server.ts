import { Command, InvalidArgumentError } from 'commander'
import { interruption, jsonOption, portOption, printResult, untilAborted } from './support'

function share(text: string): number {
  if (text.trim() && +text >= 0 && +text <= 1) return +text
  throw new InvalidArgumentError('It must be a number from 0 to 1.')
}

export const rewardServerCommand = (): Command =>
  new Command('reward-server')
    .description('serve the grader and the reward over HTTP, for trainers')
    .addOption(portOption().makeOptionMandatory())
    .option('--host <host>', 'the address to listen on; the server has no log-in', '127.0.0.1')
    .option('--beta <penalty>', 'what a format error costs (default: 0.1)', share)
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
POST /reward or /grade takes {gold, prediction, choices?, contract?}, or an array of them.
A request holds at most 128 MiB and 20,000 items.`,
    )
    .action(async (options: { port: number; host: string; beta?: number; json?: boolean }) => {
      const signal = interruption()
      const { serveRewards } = await import('@/server/reward/serve')
      const { url, close } = await serveRewards(options)
      printResult(options, { url }, `Rewards are served at ${url}/reward`)
      await untilAborted(signal)
      await close()
    })
