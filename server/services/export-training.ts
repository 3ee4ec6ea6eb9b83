import {
  compareAnswers,
  contractSchema,
  extractAnswer,
  hasChecker,
  readAnswer,
  type Contract,
} from '@/core/answers'
import { difficultyOf, type Band, type Difficulty } from '@/core/curriculum/band'
import { doubts, doubtSchema } from '@/core/review/review'
import { labelOf, replyOf } from '@/server/formats/export/conversation'
import type { TrainingRecord } from '@/server/formats/records'
import { withPictures, type ExportScope } from './export-scope'

type Purpose = 'sft' | 'rl'

const notIn: Record<string, string> = {
  reject: 'Rejected by a reviewer.',
  'bad-question': 'Marked by a reviewer as a bad question.',
  rejected: 'Rejected by the gate.',
  failed: 'Its verification failed, and can be run again.',
  pending: 'Not verified yet.',
}

const outOfBand: Partial<Record<Difficulty, string>> = {
  'too-hard': 'Its pass rate is below the RL band.',
  'too-easy': 'Its pass rate is above the RL band.',
}

async function countNotIn({ wb, datasetId, leaveOut }: ExportScope): Promise<void> {
  const groups = await wb.db.sample.groupBy({
    where: { datasetId, state: { not: 'in' } },
    by: ['state', 'verdict', 'decision', 'doubts'],
    _count: true,
  })
  for (const group of groups) {
    const reason =
      group.state === 'held'
        ? `Held for review. ${doubts[doubtSchema.parse(group.doubts[0])]}`
        : (notIn[group.decision ?? ''] ?? notIn[group.verdict] ?? 'Rejected by a reviewer.')
    leaveOut(reason, group._count)
  }
  const unrun = await wb.db.seed.count({ where: { datasetId, samples: { none: {} } } })
  if (unrun > 0) leaveOut('A seed with no sample yet; run verify or evolve first.', unrun)
}

/** The prompt asks for a letter, while an attempt may have answered with the option's text. */
function asLetter(answer: string, contract: Contract): string {
  const read = contract.kind === 'choice' ? readAnswer(answer, contract) : null
  return read?.ok ? read.canonical : answer
}

/** No review waives these: they are about what a trainer can do with the row. */
function flawOf(row: TrainingRecord, purpose: Purpose, band: Band): string | undefined {
  const isLabel = (text: string | null) =>
    text !== null && compareAnswers(row.label, text, row.contract).outcome === 'equal'
  if (purpose === 'rl') {
    if (!hasChecker(row.contract)) return 'No checker: a free-form answer cannot be graded by rule.'
    if (!isLabel(labelOf(row))) return doubts['fails-own-checker']
    return outOfBand[difficultyOf(row.passRate, band)]
  }
  if (!row.rationale?.trim()) return 'No rationale reaches the label, and SFT needs one.'
  const boxed = extractAnswer(replyOf(row))
  if (boxed !== labelOf(row) && !isLabel(boxed)) return 'The label cannot be read back from a box.'
}

/** The samples that are in, and that a trainer of this kind can use. */
export async function* trainingRecords(
  scope: ExportScope,
  purpose: Purpose,
  { includeSimulated, band }: { includeSimulated: boolean; band: Band },
): AsyncGenerator<TrainingRecord> {
  const { wb, datasetId, leaveOut, note } = scope
  await countNotIn(scope)
  const where = { datasetId, state: 'in' }
  const simulated = includeSimulated
    ? 0
    : await wb.db.sample.count({ where: { ...where, simulated: true } })
  if (simulated > 0)
    leaveOut('Made by the simulated model, and simulated samples were not asked for.', simulated)

  const pageAfter = (gt: number) =>
    wb.db.sample.findMany({
      where: { ...where, id: { gt }, ...(!includeSimulated && { simulated: false }) },
      include: {
        seed: { select: { sourceId: true, images: true, missingImages: true, licence: true } },
      },
      orderBy: { id: 'asc' },
      take: 500,
    })
  for await (const [sample, pictures] of withPictures(scope, pageAfter, ({ seed }) => seed)) {
    const contract = contractSchema.parse(sample.contract)
    const row: TrainingRecord = {
      sampleId: sample.id,
      sourceId: sample.seed.sourceId,
      question: sample.question,
      choices: sample.choices,
      contract,
      images: pictures.images,
      label: asLetter(sample.answer ?? '', contract),
      rationale: purpose === 'sft' ? sample.rationale : null,
      verdict: sample.verdict,
      overridden: sample.overridden,
      simulated: sample.simulated,
      passRate: sample.passRate,
      operator: sample.operator,
      licence: sample.seed.licence,
    }
    const flaw =
      (pictures.missingImages.length > 0 && doubts['missing-image']) ||
      (!row.label.trim() && 'It has no label.') ||
      flawOf(row, purpose, band)
    if (flaw) {
      leaveOut(flaw)
      continue
    }
    if (row.simulated)
      note('It holds samples of the simulated model, which are not for real training.')
    if (purpose === 'rl' && row.passRate === null)
      note('Rows without rollouts have no pass rate, so they may be too easy or too hard.')
    yield row
  }
}
