import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import path from 'node:path'
import { countIn, dataset, type Feature, type Stage } from './stage'

export const starting: Feature[] = [
  {
    name: 'start-up: a new data folder, example seeds and the app',
    via: 'command line',
    measure: async ({ firstStart }) => (await firstStart()).figure,
  },
  {
    name: 'start-up: the app, to its first page',
    via: 'command line',
    async measure({ samples, serve, timeStarted }) {
      await samples()
      const [server, figure] = await timeStarted(1, () => serve('serve', 1))
      const page = await server
        .request('/')
        .then((response) => response.text())
        .finally(server.stop)
      assert(page.includes('VeriEvol'), 'The first page is not ours.')
      return figure
    },
  },
  {
    name: 'start-up: stats',
    via: 'command line',
    async measure({ rows, samples, timeCommand }) {
      await samples()
      const [stats, figure] = await timeCommand(1, ['stats', '--dataset', dataset])
      assert.equal(countIn(stats, 'samples'), rows)
      return figure
    },
  },
]

const backupOf = ({ folder }: Stage) => path.join(folder, 'backup.zip')

/** Their job is the images of all that the features before them stored. */
export const keeping: Feature[] = [
  {
    name: 'backup',
    via: 'command line',
    async measure(stage) {
      await stage.samples()
      const [saved, figure] = await stage.timeCommand(1, ['backup', backupOf(stage)])
      assert(countIn(saved, 'samples') >= stage.rows && countIn(saved, 'missingImages') === 0)
      return { ...figure, job: countIn(saved, 'images') }
    },
  },
  {
    name: 'restore',
    via: 'command line',
    async measure(stage) {
      const { samples, command, timeCommand, folder } = stage
      await samples()
      if (!existsSync(backupOf(stage))) await command(['backup', backupOf(stage)])
      const there = { at: path.join(folder, 'restored') }
      const [restored, figure] = await timeCommand(1, ['restore', backupOf(stage)], there)
      const stats = ['stats', '--dataset', dataset]
      assert.deepEqual(await command(stats, there), await command(stats))
      return { ...figure, job: countIn(restored, 'images') }
    },
  },
]
