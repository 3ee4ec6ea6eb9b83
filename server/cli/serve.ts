import { Command, Option } from 'commander'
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
  dev?: boolean
  json?: boolean
}

export const serveCommand = (): Command =>
  new Command('serve')
    .description('serve the app, with a worker')
    .addOption(portOption().default(3000).env('PORT'))
    .option('--host <host>', 'a loopback address to listen on', '127.0.0.1')
    .addOption(new Option('--dev', 'compile pages as they change').hideHelp())
    .addOption(jsonOption())
    .action(async (options: Options) => {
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
      const site = await listen(options)
      await withWorkbench(async (wb) => {
        const worker = startWorker(wb, { logs: true })
        try {
          await addFirstExample(wb, signal, () =>
            console.error('First start: putting an example dataset through the pipeline…'),
          )
          // Whoever needs an index will hear why it cannot be built.
          prepareIndexes(wb).catch(() => {})
          await site.open(wb)
          const { url } = site
          printResult(
            options,
            { url, home: wb.env.home },
            `VeriEvol Workbench is at ${url}`,
            `Data folder: ${wb.env.home}`,
          )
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
