import { randomBytes } from 'node:crypto'
import { appendFile } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import path from 'node:path'
import pLimit from 'p-limit'
import { z } from 'zod'
import { PAGE_ROWS } from '@/core/browse/filter'
import { loadInBatches } from './batches'
import type { Contestant, Place, Query } from './contestant'
import { SOURCE_ID, type CorpusRow } from './corpus'
import { startServer } from './server'

const METHOD = `its server on SQLite, with a worker for each core and no background jobs. Import is
  OTLP, 500 traces a call, each a single span with no image. Export is search and batch reads over
  REST, on all workers. Pages and search go by tags; the question is a tag too, which is far quicker
  to search than the trace's text. A sample opens from a review queue of 40, whose list has
  already fetched them all, and a verdict is one click there; both show the question and the start of
  the answer, and no figure.`

const API = '/api/3.0/mlflow'
const EXPERIMENT = '0'
/** The most that one search gives. */
const MAX_RESULTS = 500
const QUEUED = 40

const foundSchema = z.object({
  traces: z.array(z.object({ trace_id: z.string(), response_preview: z.string() })).default([]),
  next_page_token: z.string().optional(),
})

function spanOf({ question, answer, ...rest }: CorpusRow) {
  const now = `${Date.now()}000000`
  const attributes = {
    'mlflow.spanInputs': JSON.stringify({ question }),
    'mlflow.spanOutputs': JSON.stringify({ answer, ...rest }),
    'mlflow.traceTag.question': question,
    'mlflow.traceTag.verdict': rest.verdict,
    'mlflow.traceTag.route': rest.route,
    'mlflow.traceTag.operator': rest.operator,
  }
  return {
    traceId: randomBytes(16).toString('hex'),
    spanId: randomBytes(8).toString('hex'),
    name: rest.sourceId,
    startTimeUnixNano: now,
    endTimeUnixNano: now,
    status: { code: 1 },
    attributes: Object.entries(attributes).map(([key, stringValue]) => ({
      key,
      value: { stringValue },
    })),
  }
}

const filterOf = (query: Query) =>
  'search' in query
    ? `tag.question ILIKE '%${query.search}%'`
    : Object.entries(query)
        .map(([tag, value]) => `tag.${tag} = '${value}'`)
        .join(' AND ')

export async function startMlflow(command: string, place: Place): Promise<Contestant> {
  const { folder, port } = place
  const workers = availableParallelism()
  const { url, request, json, stop } = await startServer(place, {
    command: `${command} server --host 127.0.0.1 --port ${port} --workers ${workers} --backend-store-uri sqlite:///mlflow.db`,
    env: {
      MLFLOW_DISABLE_TELEMETRY: 'true',
      MLFLOW_MODEL_CATALOG_URI: '',
      MLFLOW_SERVER_ENABLE_JOB_EXECUTION: 'false',
    },
    headers: { 'x-mlflow-experiment-id': EXPERIMENT },
  })
  const locations = [
    { type: 'MLFLOW_EXPERIMENT', mlflow_experiment: { experiment_id: EXPERIMENT } },
  ]
  const search = async (options: object) =>
    foundSchema.parse(await json(`${API}/traces/search`, { locations, ...options }))

  const { schema_id } = z.object({ label_schema: z.object({ schema_id: z.string() }) }).parse(
    await json(`${API}/label-schemas/create`, {
      experiment_id: EXPERIMENT,
      name: 'Decision',
      type: 'FEEDBACK',
      input: { pass_fail: { positive_label: 'Accept', negative_label: 'Reject' } },
    }),
  ).label_schema
  const queues: string[] = []
  /** One for each size, so that none grows longer. */
  async function newQueue() {
    const { queue_id } = z.object({ review_queue: z.object({ queue_id: z.string() }) }).parse(
      await json(`${API}/review-queues/create`, {
        experiment_id: EXPERIMENT,
        name: `bench-${queues.length + 1}`,
        queue_type: 'CUSTOM',
        users: ['default'],
        schema_ids: [schema_id],
      }),
    ).review_queue
    queues.push(queue_id)
    return queue_id
  }
  const queued = async (queue_id: string, status: string) =>
    z
      .object({ items: z.array(z.object({ item_id: z.string() })).default([]) })
      .parse(await json(`${API}/review-queues/items/list?queue_id=${queue_id}&status=${status}`))
      .items

  return {
    version: await (await request('/version')).text(),
    method: METHOD,
    load: (part, limitSeconds) =>
      loadInBatches(part, limitSeconds, {
        size: 500,
        convert: (rows) => ({ resourceSpans: [{ scopeSpans: [{ spans: rows.map(spanOf) }] }] }),
        send: (body) => json('/v1/traces', body),
      }),
    async export(rows) {
      const file = path.join(folder, 'export.jsonl')
      const batches: string[] = []
      let token: string | undefined
      let left = rows
      do {
        const found = await search({ max_results: Math.min(left, MAX_RESULTS), page_token: token })
        left -= found.traces.length
        const ids = found.traces.map(({ trace_id }) => `trace_ids=${trace_id}`)
        while (ids.length > 0) batches.push(ids.splice(0, 100).join('&'))
        token = found.next_page_token
      } while (token && left > 0)
      const oneAtATime = pLimit(1)
      await pLimit(workers).map(batches, async (ids) => {
        const traces = await (await request(`${API}/traces/batchGet?${ids}`)).text()
        await oneAtATime(() => appendFile(file, `${traces}\n`))
      })
      return file
    },
    page: async (query) =>
      (await search({ filter: filterOf(query), max_results: PAGE_ROWS })).traces.map(
        ({ response_preview }) => `${SOURCE_ID.exec(response_preview)}`,
      ),
    async screens(page) {
      const queue_id = await newQueue()
      const { traces } = await search({ max_results: QUEUED })
      const ids = traces.map(({ trace_id }) => trace_id)
      await json(`${API}/review-queues/items/add`, { queue_id, item_ids: ids })
      const [first] = await queued(queue_id, 'PENDING')
      const list = `${url}/#/experiments/${EXPERIMENT}/review-queue?selectedQueueId=${queue_id}`
      // Or a welcome panel opens, and its animation takes CPU.
      await page.addInitScript(() =>
        localStorage.setItem('mlflow.assistant.fab.autoOpenedOnFirstLoad_v1', 'true'),
      )
      return {
        list,
        close: () => page.getByRole('button', { name: 'Exit review' }).click(),
        queue: `${list}&selectedItemId=${first!.item_id}`,
        rule: () => page.getByText('Accept', { exact: true }).click(),
        question: '[role=main] pre',
      }
    },
    storedVerdicts: async () =>
      (await Promise.all(queues.map((id) => queued(id, 'COMPLETE')))).flat().length,
    stop,
  }
}
