import pLimit from 'p-limit'
import { among, type Policy } from '@/core/release/policy'
import { shortHash } from '@/core/release/split'
import type { Workbench } from '@/server/workbench'
import { screening } from '../audit/screen'
import { admitter, type Admission } from './admit'
import { candidatePages, changesSince, markOf, type Candidate } from './candidates'
import { checkNames } from './facets'
import { regate } from './regate'
import { PAGE, type Selected } from './selected'
import { spool } from './spool'

export interface Progress {
  step: 'reading' | 'comparing images' | 'writing'
  rows: number
}

export interface Watcher {
  signal?: AbortSignal
  onProgress?(progress: Progress): void | Promise<void>
}

const FILES_AT_ONCE = 8
const CONTAMINATED = 'It may repeat a benchmark. Audit shows the pairs.'

/** Judges pages of samples by a policy, and notes the images that it does not pass on. */
export async function judge(wb: Workbench, datasetId: number, policy: Policy) {
  const { db, images } = wb
  const screen = await screening(wb, datasetId)
  const admit = admitter(policy, images)
  const limit = pLimit(FILES_AT_ONCE)
  const [isPointerSource, isPointerLicence] = [
    among(policy.pointerSources),
    among(policy.pointerLicences),
  ]
  // By image and not by row, since another source's row may show the same picture.
  const withheld = new Set<number>()
  return {
    isWithheld: (hash: string): boolean => withheld.has(shortHash(hash)),
    async page(candidates: Candidate[]): Promise<Admission[]> {
      for (const { source, licence, images } of candidates)
        if (isPointerSource(source) || isPointerLicence(licence))
          for (const { hash } of images) withheld.add(shortHash(hash))
      const gated = policy.gate ? await regate(db, candidates, policy.gate) : candidates
      const barred = await screen(gated.filter(({ state }) => state === 'in'))
      return limit.map(gated, async (sample) => {
        const { sampleId } = sample
        return barred.has(sampleId) ? { sampleId, reason: CONTAMINATED } : admit(sample)
      })
    },
  }
}

/** Judges every selected sample as it stood at one moment. The pages can be read more than once. */
export async function admissionsOf(
  wb: Workbench,
  selected: Selected,
  policy: Policy,
  { file, signal, onProgress }: Watcher & { file: string },
) {
  await checkNames(wb.db, selected.dataset.id, policy)
  const { page: judged, isWithheld } = await judge(wb, selected.dataset.id, policy)
  const early = spool(file)
  const mark = await markOf(wb.db)
  let rows = 0
  for await (const page of candidatePages(wb.db, selected)) {
    signal?.throwIfAborted()
    await early.add(JSON.stringify(await judged(page)))
    rows += page.length
    await onProgress?.({ step: 'reading', rows })
  }
  const changes = await changesSince(wb.db, selected, mark)
  const byId = (a: Admission, b: Admission) => a.sampleId - b.sampleId
  const late = (await judged([...changes.values()].filter((one) => one !== null))).sort(byId)

  async function* pages(): AsyncGenerator<Admission[]> {
    let next = 0
    for await (const text of early.pages()) {
      signal?.throwIfAborted()
      const read = JSON.parse(text) as Admission[]
      const page = read.filter(({ sampleId }) => !changes.has(sampleId))
      const last = read.at(-1)?.sampleId ?? 0
      while (next < late.length && late[next]!.sampleId <= last) page.push(late[next++]!)
      yield page.sort(byId)
    }
    for (; next < late.length; next += PAGE) yield late.slice(next, next + PAGE)
  }
  return { pages, isWithheld, atMost: rows + late.length }
}
export type Admissions = Awaited<ReturnType<typeof admissionsOf>>
