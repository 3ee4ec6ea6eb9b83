import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { InputError, messageOf } from '@/core/errors'
import { baseUrlSchema, type EndpointRef } from '@/core/run-settings'
import { storable } from '@/core/storable'
import { text } from '@/core/trace/model'
import { createModelClient, type Connection } from '@/server/models/client'
import type { Workbench } from '@/server/workbench'

/** All that the browser may know of an endpoint. */
export interface EndpointSummary {
  /** `practice`, `environment`, or a saved endpoint's id. */
  id: string
  name: string
  source: EndpointRef['source']
  baseUrl: string | null
  model: string
  hasKey: boolean
  simulated: boolean
}

const label = z.string().overwrite(storable).trim().min(1).max(200)

export const newEndpointSchema = z.object({
  name: label,
  baseUrl: z.string().trim().pipe(baseUrlSchema),
  model: label,
  apiKey: z
    .string()
    .trim()
    .regex(/^[!-~]*$/, 'must not hold spaces or characters outside ASCII')
    .optional(),
})

/** Keys stay out of the database, and so out of anything made from it. */
const keyFile = ({ env }: Workbench, id: string) => path.join(env.home, 'keys', id)

/** Real endpoints first, so that the first is the one to offer. */
export async function listEndpoints(wb: Workbench): Promise<EndpointSummary[]> {
  const { baseUrl, model, apiKey } = wb.env
  const saved = await wb.db.endpoint.findMany({ orderBy: { createdAt: 'desc' } })
  const all: Omit<EndpointSummary, 'simulated'>[] = saved.map(({ id, name, baseUrl, model }) => ({
    id,
    name,
    source: 'saved',
    baseUrl,
    model,
    hasKey: existsSync(keyFile(wb, id)),
  }))
  if (baseUrl && model) {
    const id = 'environment'
    all.push({ id, name: 'From the environment', source: id, baseUrl, model, hasKey: !!apiKey })
  }
  const id = 'practice'
  all.push({ id, name: 'Practice model', source: id, baseUrl: null, model: id, hasKey: false })
  return all.map((endpoint) => ({ ...endpoint, simulated: endpoint.model === id }))
}

export async function saveEndpoint(
  wb: Workbench,
  input: z.input<typeof newEndpointSchema>,
): Promise<{ id: string }> {
  const { apiKey, ...endpoint } = newEndpointSchema.parse(input)
  const taken = (await listEndpoints(wb)).flatMap(({ id, name }) => [id, name])
  if (['environment', ...taken].includes(endpoint.name)) {
    throw new InputError(`The name “${endpoint.name}” is taken. Choose another.`)
  }
  const id = randomUUID()
  if (apiKey) {
    await mkdir(path.dirname(keyFile(wb, id)), { recursive: true, mode: 0o700 })
    await writeFile(keyFile(wb, id), apiKey, { mode: 0o600, flush: true })
  }
  return wb.db.endpoint.create({ data: { id, ...endpoint }, select: { id: true } })
}

export async function deleteEndpoint(wb: Workbench, id: string): Promise<void> {
  const { count } = await wb.db.endpoint.deleteMany({ where: { id } })
  if (count > 0) await rm(keyFile(wb, id), { force: true })
}

/** Finds an endpoint by its id or its name, in the form that a run freezes. */
export async function chooseEndpoint(
  wb: Workbench,
  choice: string,
): Promise<{ endpoint: EndpointRef; model: string }> {
  const all = await listEndpoints(wb)
  const found = all.find(({ id, name }) => choice === id || choice === name)
  if (!found) {
    throw new InputError(
      choice === 'environment'
        ? 'No model is set. Set OPENAI_BASE_URL and VERIEVOL_MODEL (and OPENAI_API_KEY if it needs one), or choose another endpoint: one saved in Settings, or `practice`.'
        : `There is no endpoint “${choice}”. Endpoints: ${all.map(({ name }) => name).join(', ')}.`,
    )
  }
  const { id, source, model } = found
  const baseUrl = found.baseUrl!
  if (source === 'practice') return { endpoint: { source }, model }
  return { endpoint: source === 'saved' ? { source, baseUrl, id } : { source, baseUrl }, model }
}

/**
 * The address with its key. A key goes only to the address that it was given for, so when the
 * endpoint was replaced (say, to mend its key), the newest one at that address stands in.
 */
export async function connectionTo(
  wb: Workbench,
  { source, baseUrl, ...ref }: Exclude<EndpointRef, { source: 'practice' }>,
): Promise<Connection> {
  if (source === 'environment') {
    return { baseUrl, apiKey: wb.env.baseUrl === baseUrl ? wb.env.apiKey : undefined }
  }
  const there = await wb.db.endpoint.findMany({
    where: { baseUrl },
    orderBy: { createdAt: 'desc' },
  })
  const saved = there.find(({ id }) => 'id' in ref && id === ref.id) ?? there[0]
  const file = saved && keyFile(wb, saved.id)
  return { baseUrl, apiKey: file && existsSync(file) ? await readFile(file, 'utf8') : undefined }
}

/** Makes one small call, and says what came of it. */
export async function testEndpoint(
  wb: Workbench,
  id: string,
): Promise<{ ok: boolean; message: string }> {
  const { endpoint, model } = await chooseEndpoint(wb, id)
  if (endpoint.source === 'practice') {
    return {
      ok: true,
      message: 'The practice model is built in, so there is no connection to test.',
    }
  }
  const complete = createModelClient(await connectionTo(wb, endpoint), wb.images, 0)
  const messages = [{ role: 'user' as const, parts: [text('Reply with the word ready.')] }]
  const signal = AbortSignal.timeout(60_000)
  try {
    const { ms, simulated } = await complete(
      model,
      { role: 'probe', temperature: 0, messages },
      signal,
    )
    return { ok: true, message: `${model}${simulated ? ' (simulated)' : ''} answered in ${ms} ms.` }
  } catch (error) {
    return { ok: false, message: signal.aborted ? 'No answer within a minute.' : messageOf(error) }
  }
}
