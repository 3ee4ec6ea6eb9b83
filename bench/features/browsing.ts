import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import path from 'node:path'
import { checkPage, matching } from '../workbench/checks'
import type { Query } from '../workbench/contestant'
import type { CorpusRow } from '../workbench/corpus'
import { median } from '../workbench/timing'
import { OPENING } from '../workbench/prose'
import { timeReview } from '../workbench/review'
import { jsonLines, put } from './inputs'
import type { Figure } from './meter'
import { countIn, dataset, type Feature, type Stage } from './stage'

const paging = (name: string, queryFor: (row: CorpusRow) => Query): Feature => ({
  name,
  via: 'tRPC',
  async measure({ app, samples, timeCalls }) {
    const [{ written }, { page }] = [await samples(), await app()]
    return timeCalls(async (round) => {
      const query = queryFor(written[round]!)
      checkPage(await page(query), written, query)
    })
  },
})

/** One sitting in the browser gives both of its figures. */
const sittings = new WeakMap<Stage, Promise<[Awaited<ReturnType<typeof timeReview>>, Figure]>>()

const inBrowser = (name: string, step: 'open' | 'next'): Feature => ({
  name,
  via: 'browser',
  async measure(stage) {
    await stage.samples()
    const app = await stage.app()
    if (!sittings.has(stage))
      sittings.set(
        stage,
        stage.timeApp(1, () => timeReview(app)),
      )
    const [times, { megabytes }] = await sittings.get(stage)!
    return { job: 1, ms: median(times[step]), megabytes }
  },
})

/** Opens a sample as the review screen does, and gives its attempt. */
async function opened(api: Stage['api'], id: number) {
  const sample = await api.review.sample.query({ dataset, id })
  assert('attempts' in sample)
  return sample.attempts[0]!
}

const acceptedCount = (rows: CorpusRow[]) => matching(rows, { verdict: 'accepted' }).length

export const browsing: Feature[] = [
  paging('browse a page', ({ verdict, route }) => ({ verdict, route })),
  paging('search', ({ question }) => {
    const [, town, city] = OPENING.exec(question)!
    return { search: town ?? city! }
  }),
  {
    name: 'browse facets',
    via: 'tRPC',
    async measure({ app, samples, timeCalls }) {
      const [{ written }, { own }] = [await samples(), await app()]
      return timeCalls(async (round) => {
        const { verdict, route, operator } = written[round]!
        const due = matching(written, { verdict, route, operator }).length
        assert.equal((await own!.facets({ verdict, route }))[operator], due)
      })
    },
  },
  {
    name: 'review a long trace',
    via: 'tRPC',
    async measure({ api, samples, timeCalls }) {
      const { written } = await samples()
      const { sourceId, events } = written.reduce((a, b) =>
        b.events.length > a.events.length ? b : a,
      )
      const { rows } = await api.samples.page.query({ dataset, filter: { search: sourceId } })
      return timeCalls(async () => {
        const attempt = await opened(api, rows[0]!.id)
        const trace = await api.review.trace.query({ attemptId: attempt.id })
        assert.equal(JSON.stringify(trace).split('"path":').length - 1, events.length)
      })
    },
  },
  {
    name: 'what-if',
    via: 'tRPC',
    async measure({ api, rows, samples, timeApp }) {
      const { written } = await samples()
      const [{ before, after, lost }, figure] = await timeApp(rows, () =>
        api.audits.whatIf.query({ dataset, gate: { verifierConfidence: 1 } }),
      )
      // No verifier in these traces is certain.
      assert.deepEqual([before, after, lost.count], [acceptedCount(written), 0, before])
      return figure
    },
  },
  {
    name: 'contamination',
    via: 'tRPC',
    async measure({ api, corpus, rows, samples, command, timeApp }) {
      const { written } = await samples()
      const leaked = written.slice(0, rows / 20).map(({ images }) => images[0]!)
      const problems = leaked.map((image, id) => ({ id, question: `Describe plate ${id}.`, image }))
      const file = await put(path.join(corpus, 'benchmark.jsonl'), jsonLines(problems))
      await command(['import', file, '--dataset', 'benchmark'])
      const mark = (isBenchmark: boolean) =>
        api.audits.markBenchmark.mutate({ dataset: 'benchmark', isBenchmark })
      await mark(true)
      const [{ barred }, figure] = await timeApp(rows, () =>
        api.audits.checkContamination.mutate({ dataset }),
      ).finally(() => mark(false))
      const due = written.filter(({ images }) => leaked.includes(images[0]!)).length
      // Two drawn figures of one kind can pass for copies.
      assert(barred >= due && barred < 2 * due, `It barred ${barred} samples, for ${due}.`)
      return figure
    },
  },
  inBrowser('review: open a sample', 'open'),
  inBrowser('review: verdict to next sample', 'next'),
  {
    name: 'review: open and reject',
    via: 'tRPC',
    async measure({ api, samples, timeCalls }) {
      await samples()
      const count = () => api.samples.page.query({ dataset, filter: { error: 'RC' } })
      const { rows } = await api.samples.page.query({ dataset, filter: { reviewed: 'no' } })
      let given = 0
      const figure = await timeCalls(async (round) => {
        const { id: attemptId, createdAt } = await opened(api, rows[round]!.id)
        const request = {
          id: randomUUID(),
          attemptId,
          decision: 'reject',
          errorType: 'RC',
        } as const
        await api.review.submit.mutate({ request, attemptCreatedAt: createdAt })
        given++
      })
      assert.equal((await count()).rows.filter(({ state }) => state === 'out').length, given)
      return figure
    },
  },
  {
    name: 'import rollouts',
    via: 'command line',
    async measure({ api, folder, samples, timeCommand }) {
      await samples()
      const filter = { state: 'in', contract: 'number' } as const
      const lines = []
      for (let cursor: number | null = 0; cursor !== null;) {
        const page: Awaited<ReturnType<typeof api.samples.page.query>> =
          await api.samples.page.query({ dataset, filter, cursor })
        for (const { id, answer } of page.rows) {
          const said = Array.from({ length: 16 }, (_, draw) => (draw < 4 ? answer : -123456))
          lines.push({ sample_id: id, responses: said.map((one) => `So it is \\boxed{${one}}.`) })
        }
        cursor = page.next
      }
      const file = await put(path.join(folder, 'rollouts.jsonl'), jsonLines(lines))
      const args = ['import-rollouts', file, '--dataset', dataset]
      const [report, figure] = await timeCommand(16 * lines.length, args)
      assert.equal(countIn(report, 'imported'), lines.length)
      const { rows } = await api.samples.page.query({ dataset, filter })
      assert.deepEqual([...new Set(rows.map(({ passRate }) => passRate))], [0.25])
      return figure
    },
  },
]
