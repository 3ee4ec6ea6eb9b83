import { Command } from 'commander'
import { interruption, jsonOption, portOption, printResult, share, untilAborted } from './support'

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
--port is required. POST /reward or /grade takes {gold, prediction, choices?, contract?},
or an array of them; /reward also takes prompt and beta, and needs a declared answer
such as \\boxed{7}.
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
