import { randomBytes } from 'node:crypto'
import { appendFile } from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { PAGE_ROWS } from '@/core/browse/filter'
import { loadInBatches } from './batches'
import type { Contestant, Place, Query } from './contestant'
import type { CorpusRow } from './corpus'
import { startServer } from './server'

const METHOD = `its own server on SQLite. Import is the bulk API, 5,000 tasks a call, with images
  left where they are. Traces go in a task's meta, so that filters and lists need not read them.
  Export is the JSON export, 990 tasks a call, without images. Pages and search are Data Manager filters,
  which also count the matches. A sample opens in the Data Manager's quick view, and a verdict is
  timed from Ctrl+Enter in the label stream; both show the figure, question, answer and reason.`

const LABEL_CONFIG = `<View style="display: flex; gap: 16px">
  <View style="width: 45%"><Image name="figure" value="$image"/></View>
  <View style="width: 55%">
    <View className="question"><Text name="question" value="$question"/></View>
    <Text name="answer" value="$answer"/>
    <Text name="reason" value="$reason"/>
    <Choices name="decision" toName="figure" showInline="true">
      <Choice value="Accept" hotkey="a"/>
      <Choice value="Reject" hotkey="x"/>
    </Choices>
  </View>
</View>`

/** Django takes 1,000 parameters. One call for all is no quicker, and needs 100 kB of memory a task. */
const EXPORTED_AT_ONCE = 990

const USER = 'bench@example.com'

const countsSchema = z.object({ total_annotations_number: z.int() })
const tasksSchema = z.object({
  tasks: z.array(z.object({ data: z.object({ sourceId: z.string() }) })),
})

function taskOf(row: CorpusRow) {
  const { sourceId, question, answer, reason, verdict, route, operator, images, ...meta } = row
  const image = `/data/local-files/?d=${images[0]}`
  const data = { sourceId, question, answer: answer ?? '', reason, verdict, route, operator, image }
  return { data, meta }
}

function filtersOf(query: Query) {
  const item = (column: string, operator: string, value: string) => ({
    filter: `filter:tasks:data.${column}`,
    type: 'String',
    operator,
    value,
  })
  const items =
    'search' in query
      ? [item('question', 'contains', query.search)]
      : Object.entries(query).map(([column, value]) => item(column, 'equal', value))
  return JSON.stringify({ filters: { conjunction: 'and', items } })
}

export async function startLabelStudio(command: string, place: Place): Promise<Contestant> {
  const { folder, port, corpus } = place
  const secret = randomBytes(16).toString('hex')
  const { url, request, json, stop } = await startServer(place, {
    command: `${command} start --no-browser --internal-host 127.0.0.1 --port ${port} --enable-legacy-api-token`,
    env: {
      LABEL_STUDIO_BASE_DATA_DIR: folder,
      LABEL_STUDIO_USERNAME: USER,
      LABEL_STUDIO_PASSWORD: secret,
      LABEL_STUDIO_USER_TOKEN: secret,
      LABEL_STUDIO_LOCAL_FILES_SERVING_ENABLED: 'true',
      LABEL_STUDIO_LOCAL_FILES_DOCUMENT_ROOT: corpus,
      LABEL_STUDIO_COLLECT_ANALYTICS: 'false',
      LABEL_STUDIO_LATEST_VERSION_CHECK: 'false',
      LABEL_STUDIO_SENTRY_DSN: '',
      LABEL_STUDIO_FRONTEND_SENTRY_DSN: '',
    },
    headers: { authorization: `Token ${secret}` },
  })
  const { id } = z
    .object({ id: z.int() })
    .parse(await json('/api/projects/', { title: 'bench', label_config: LABEL_CONFIG }))
  await json('/api/storages/localfiles/', { project: id, path: path.join(corpus, 'images') })
  const project = `/api/projects/${id}`
  const counts = async () => countsSchema.parse(await json(`${project}/`))

  return {
    version: z.object({ release: z.string() }).parse(await json('/api/version/')).release,
    method: METHOD,
    load: (part, limitSeconds) =>
      loadInBatches(part, limitSeconds, {
        size: 5000,
        convert: (rows) => rows.map(taskOf),
        send: (body) => json(`${project}/import`, body),
      }),
    async export(rows) {
      const file = path.join(folder, 'export.json')
      const options = 'exportType=JSON&download_all_tasks=true&download_resources=false'
      // In a new store, ids count from 1.
      const ids = Array.from({ length: rows }, (_, index) => `ids[]=${index + 1}`)
      while (ids.length > 0) {
        const chosen = ids.splice(0, EXPORTED_AT_ONCE).join('&')
        await appendFile(
          file,
          await (await request(`${project}/export?${options}&${chosen}`)).text(),
        )
      }
      return file
    },
    async page(query) {
      const options = `project=${id}&page_size=${PAGE_ROWS}&include=id,data&resolve_uri=false`
      const found = await json(
        `/api/tasks/?${options}&query=${encodeURIComponent(filtersOf(query))}`,
      )
      return tasksSchema.parse(found).tasks.map(({ data }) => data.sourceId)
    },
    async screens(page) {
      await page.goto(`${url}/user/login/`)
      await page.locator('[name=email]').fill(USER)
      await page.locator('[name=password]').fill(secret)
      await page.keyboard.press('Enter')
      await page.waitForURL(({ pathname }) => !pathname.includes('login'))
      return {
        list: `${url}/projects/${id}/data`,
        queue: `${url}/projects/${id}/data?labeling=1`,
        choose: () => page.keyboard.press('a'),
        rule: () => page.keyboard.press('Control+Enter'),
        question: '.question',
        figure: '.lsf-editor img[alt=image]',
      }
    },
    storedVerdicts: async () => (await counts()).total_annotations_number,
    stop,
  }
}
