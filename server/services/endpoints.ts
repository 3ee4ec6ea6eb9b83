import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { InputError } from '@/core/errors'
import { presetAt, presetSchema, type PresetName } from '@/core/presets'
import {
  baseUrlSchema,
  endpointRefSchema,
  pricesSchema,
  type Binding,
  type EndpointRef,
  type Prices,
} from '@/core/run-settings'
import { storable } from '@/core/storable'
import type { Connection } from '@/server/models/client'
import type { Workbench } from '@/server/workbench'

/** All that the browser may know of an endpoint. */
export interface EndpointSummary {
  /** `practice`, `environment`, or a saved endpoint's id. */
  id: string
  name: string
  source: EndpointRef['source']
  baseUrl: string | null
  model: string
  preset: PresetName
  prices: Prices | null
  hasKey: boolean
  simulated: boolean
}

const label = z.string().overwrite(storable).trim().min(1).max(200)

export const newEndpointSchema = z.object({
  name: label,
  baseUrl: z.string().trim().pipe(baseUrlSchema),
  model: label,
  /** By default, the one that its address belongs to. */
  preset: presetSchema.optional(),
  prices: pricesSchema.optional(),
  apiKey: z
    .string()
    .trim()
    .regex(/^[!-~]*$/, 'must not hold spaces or characters outside ASCII')
    .optional(),
})

/** Real endpoints first, so that the first is the one to offer. */
export async function listEndpoints(wb: Workbench): Promise<EndpointSummary[]> {
  const { baseUrl, model, apiKey } = wb.env
  const saved = await wb.db.endpoint.findMany({ orderBy: { createdAt: 'desc' } })
  const all: Omit<EndpointSummary, 'simulated'>[] = await Promise.all(
    saved.map(async ({ createdAt, ...endpoint }) => ({
      ...endpoint,
      source: 'saved' as const,
      preset: presetSchema.parse(endpoint.preset),
      prices: pricesSchema.nullable().parse(endpoint.prices),
      hasKey: await wb.keys.has(endpoint.id),
    })),
  )
  const builtIn = (source: 'environment' | 'practice', name: string, baseUrl: string | null) =>
    ({
      id: source,
      source,
      name,
      baseUrl,
      preset: baseUrl ? presetAt(baseUrl) : 'other',
      prices: null,
    }) as const
  if (baseUrl && model) {
    all.push({
      ...builtIn('environment', 'From the environment', baseUrl),
      model,
      hasKey: !!apiKey,
    })
  }
  all.push({ ...builtIn('practice', 'Practice model', null), model: 'practice', hasKey: false })
  return all.map((endpoint) => ({ ...endpoint, simulated: endpoint.model === 'practice' }))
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
  if (apiKey) await wb.keys.write({ id, baseUrl: endpoint.baseUrl }, apiKey)
  const preset = endpoint.preset ?? presetAt(endpoint.baseUrl)
  return wb.db.endpoint.create({ data: { id, ...endpoint, preset }, select: { id: true } })
}

export async function deleteEndpoint(wb: Workbench, id: string): Promise<void> {
  const { count } = await wb.db.endpoint.deleteMany({ where: { id } })
  if (count > 0) await wb.keys.remove(id)
}

/** Finds an endpoint by its id or its name, in the form that a run freezes. `:<model>` may follow. */
export async function chooseEndpoint(wb: Workbench, choice: string): Promise<Binding> {
  const all = await listEndpoints(wb)
  const named = (wanted: string) => all.find(({ id, name }) => wanted === id || wanted === name)
  const [head = '', ...tail] = named(choice) ? [choice] : choice.split(':')
  const found = named(head)
  if (!found) {
    throw new InputError(
      head === 'environment'
        ? 'No model is set. Set OPENAI_BASE_URL and VERIEVOL_MODEL (and OPENAI_API_KEY if it needs one), or choose another endpoint: a saved one, or `practice`.'
        : `There is no endpoint “${head}”. Endpoints: ${all.map(({ id, name, source }) => (source === 'saved' ? name : id)).join(', ')}.`,
    )
  }
  const model = tail.join(':') || found.model
  // The saved prices are those of the saved model.
  const prices = model === found.model ? found.prices : null
  return { endpoint: endpointRefSchema.parse(found), model, preset: found.preset, prices }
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
  return { baseUrl, apiKey: saved && (await wb.keys.read(saved)) }
}
