import { createHash } from 'node:crypto'
import path from 'node:path'
import { contentFilter } from '@/core/release/content-filter'
import type { Policy } from '@/core/release/policy'
import type { Contents } from '@/core/release/release'
import { releaseRowSchema } from '@/core/release/row'
import { Groups, validationRows } from '@/core/release/split'
import { tally } from '@/core/release/summary'
import { mapAhead } from '@/server/formats/ahead'
import { jsonLine } from '@/server/formats/export/folder'
import type { Workbench } from '@/server/workbench'
import { temporaryFolders } from '../views/temporary-folders'
import { admissionsOf, type Admissions, type Watcher } from './admissions'
import { evidenceOf } from './evidence'
import { unrunSeeds, type Selected } from './selected'
import { sketchbook } from './sketches'
import { spool } from './spool'

/** Training rows with their contents, from a stored release or a draft of one. */
export interface RowSet<About extends Contents = Contents> {
  about: About
  /** Runs of JSON Lines, in the order of the sample ids. */
  pages(): AsyncIterable<string>
}

interface DraftOptions extends Watcher {
  /** Evidence means reading every trace, which an RL export can do without. */
  evidence: boolean
}

async function splitOf(wb: Workbench, admissions: Admissions, share: number, watcher: Watcher) {
  const groups = new Groups()
  if (validationRows(admissions.atMost, share) === 0) return groups.split(0)
  const sketches = sketchbook(wb)
  let rows = 0
  for await (const page of admissions.pages()) {
    const unseen = new Set<string>()
    for (const admission of page) {
      if (!('row' in admission)) continue
      for (const { hash } of admission.row.images) if (!groups.has(hash)) unseen.add(hash)
      groups.add(admission.row)
    }
    await sketches.add([...unseen])
    rows += page.length
    await watcher.onProgress?.({ step: 'comparing images', rows })
  }
  sketches.joinCopies(groups)
  return groups.split(share)
}

async function draftIn(
  folder: string,
  wb: Workbench,
  selected: Selected,
  policy: Policy,
  options: DraftOptions,
): Promise<RowSet> {
  const file = path.join(folder, 'admissions')
  const admissions = await admissionsOf(wb, selected, policy, { ...options, file })
  const sideOf = await splitOf(wb, admissions, policy.validationShare, options)
  const refusalOf = contentFilter(policy)
  const counts = tally()
  counts.leaveOut(...(await unrunSeeds(wb.db, selected)))

  const pages = mapAhead(
    admissions.pages(),
    async (page) => {
      const admitted = page.filter((admission) => 'row' in admission)
      return { page, admitted, evidence: options.evidence ? await evidenceOf(wb.db, admitted) : [] }
    },
    2,
  )
  const finished = spool(path.join(folder, 'rows'))
  const hash = createHash('sha256')
  for await (const { page, admitted, evidence } of pages) {
    for (const admission of page) if ('reason' in admission) counts.leaveOut(admission.reason)
    const lines = admitted.map(({ row }, at) => {
      row.split = sideOf(row)
      row.evidence =
        evidence[at]?.filter(({ what, value }) => !refusalOf(`${what}: ${value}`)) ?? []
      for (const image of row.images) image.pointer = admissions.isWithheld(image.hash)
      counts.add(row)
      // Parsing also puts the keys in the schema's order, on which the hash depends.
      return jsonLine(releaseRowSchema.parse(row))
    })
    if (lines.length === 0) continue
    const text = lines.join('')
    hash.update(text)
    await finished.add(text)
  }
  const about = { dataset: selected.dataset.name, policy, summary: counts.summary() }
  return { about: { ...about, hash: hash.digest('hex') }, pages: finished.pages }
}

/** Lends the rows that a release would hold now. Freezing stores them; a plain export writes them. */
export async function withDraft<Result>(
  wb: Workbench,
  selected: Selected,
  policy: Policy,
  options: DraftOptions,
  work: (draft: RowSet) => Promise<Result>,
): Promise<Result> {
  const drafts = temporaryFolders(wb, 'draft')
  const { id, folder } = await drafts.create()
  try {
    return await work(await draftIn(folder, wb, selected, policy, options))
  } finally {
    await drafts.remove(id)
  }
}
