import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { countIn, type Feature, type Stage } from './stage'

/** A run's sample costs as much as this many imported rows. */
const ROWS_A_SEED = 20

/** Adds drawn seeds to a dataset. Each dataset's differ, so no tool's result is cached. */
async function seeded({ command, rows, seed, endpoint }: Stage, dataset: string, share = 1) {
  const count = Math.ceil((share * rows) / ROWS_A_SEED)
  const chosen = await endpoint()
  const own = `${seed + dataset.length * 100}`
  await command(['example', '--dataset', dataset, '--count', `${count}`, '--seed', own])
  return { count, endpoint: chosen, flags: ['--dataset', dataset, '--endpoint', chosen] }
}

/** The simulated model errs, so the gate must accept most, and a label may be wrong only seldom. */
async function checkVerdicts({ api }: Stage, dataset: string, run: number, least: number) {
  const { state, samples, simulated } = await api.runs.progress.query({ id: run })
  assert.deepEqual([state, simulated, samples.failed, samples.pending], ['done', true, 0, 0])
  assert(samples.accepted + samples.rejected >= least, `Only ${JSON.stringify(samples)}.`)
  // Below ten, chance alone could fail these.
  if (least < 10) return
  assert(samples.accepted > least / 3, `Only ${samples.accepted} of ${least} were accepted.`)
  const filter = { verdict: 'accepted', flag: 'supplied-conflict' } as const
  const { rows } = await api.samples.page.query({ dataset, filter })
  assert(rows.length < least / 4, `${rows.length} of ${least} labels are wrong.`)
}

async function seeThrough({ api }: Stage, { id }: { id: number }): Promise<number> {
  while ((await api.runs.progress.query({ id })).state === 'running') await sleep(200)
  return id
}

const byCommand = (mode: string, share: number): Feature => ({
  name: `run ${mode}`,
  via: 'command line',
  simulated: true,
  async measure(stage) {
    const dataset = mode === 'verify' ? 'verified' : 'evolved'
    const { count, flags } = await seeded(stage, dataset, share)
    const [report, figure] = await stage.timeCommand(count, ['run', mode, ...flags])
    await checkVerdicts(stage, dataset, countIn(report, 'run'), count)
    return figure
  },
})

/** A dataset whose samples are verified: an earlier feature's, if that one ran. */
async function verified(stage: Stage) {
  const [dataset, endpoint] = ['verified', await stage.endpoint()]
  const flags = ['--dataset', dataset, '--endpoint', endpoint]
  const all = await stage.api.datasets.list.query()
  if (!all.some(({ name }) => name === dataset)) {
    await seeded(stage, dataset)
    await stage.command(['run', 'verify', ...flags])
  }
  return { dataset, endpoint, flags, count: Math.ceil(stage.rows / ROWS_A_SEED) }
}

export const running: Feature[] = [
  byCommand('verify', 1),
  byCommand('evolve', 0.2),
  {
    name: 'run verify',
    via: 'tRPC',
    simulated: true,
    async measure(stage) {
      const dataset = 'in-app'
      const { count, endpoint } = await seeded(stage, dataset)
      const [run, figure] = await stage.timeApp(count, async () =>
        seeThrough(
          stage,
          await stage.api.runs.launch.mutate({ dataset, endpoint, mode: 'verify' }),
        ),
      )
      await checkVerdicts(stage, dataset, run, count)
      return figure
    },
  },
  {
    name: 'run rollouts',
    via: 'command line',
    simulated: true,
    async measure(stage) {
      const { dataset, flags } = await verified(stage)
      const taken = countIn(await stage.command(['stats', '--dataset', dataset]), 'in')
      const [report, figure] = await stage.timeCommand(16 * taken, ['run', 'rollouts', ...flags])
      assert.equal(countIn(report, 'calls'), 16 * taken)
      const { rows } = await stage.api.samples.page.query({ dataset, filter: { state: 'in' } })
      assert(
        rows.every(({ passRate }) => passRate !== null),
        'A sample has no pass rate.',
      )
      return figure
    },
  },
  {
    name: 're-run',
    via: 'tRPC',
    simulated: true,
    async measure(stage) {
      const { dataset, count, endpoint } = await verified(stage)
      const request = { selection: { dataset, filter: {} }, endpoint }
      const [run, figure] = await stage.timeApp(count, async () =>
        seeThrough(stage, await stage.api.runs.rerunSelection.mutate(request)),
      )
      await checkVerdicts(stage, dataset, run, count)
      return figure
    },
  },
]
