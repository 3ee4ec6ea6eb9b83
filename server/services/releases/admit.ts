import { LRUCache } from 'lru-cache'
import { compareAnswers, contractSchema, extractAnswer, readAnswer } from '@/core/answers'
import type { Contract } from '@/core/answers'
import { difficultyOf, type Difficulty } from '@/core/curriculum/band'
import { checkerFlaw } from '@/core/release/checker-trial'
import { contentFilter } from '@/core/release/content-filter'
import { among, type Policy } from '@/core/release/policy'
import type { ReleaseRow } from '@/core/release/row'
import { doubts, doubtSchema } from '@/core/review/review'
import { labelOf, replyOf } from '@/server/formats/export/conversation'
import { nullIfMissing } from '@/server/images/errors'
import type { ImageStore } from '@/server/images/store'
import type { Candidate } from './candidates'
import { BELOW_GATE } from './regate'

/** A row still lacks its evidence and its split. */
export type Admission = { sampleId: number } & (
  { reason: string } | { row: ReleaseRow; taughtBy: number | null }
)

const notIn: Record<string, string> = {
  reject: 'Rejected by a reviewer.',
  'bad-question': 'Marked by a reviewer as a bad question.',
  rejected: 'Rejected by a gate, or lost selection.',
  failed: 'Its verification failed, and can be run again.',
  pending: 'Not verified yet.',
}

const outOfBand: Partial<Record<Difficulty, string>> = {
  'too-hard': 'Its pass rate is below the RL band.',
  'too-easy': 'Its pass rate is above the RL band.',
}

function standingReason({ state, decision, verdict, doubts: [doubt] }: Candidate): string | null {
  if (state === 'in') return null
  if (state === BELOW_GATE) return "It does not pass the policy's gate."
  if (state === 'held') return `Held for review. ${doubts[doubtSchema.parse(doubt)]}`
  return notIn[decision ?? ''] ?? notIn[verdict] ?? 'Rejected by a reviewer.'
}

/** The prompt asks for a letter, while an attempt may have answered with the option's text. */
function asLetter(answer: string, contract: Contract): string {
  const read = contract.kind === 'choice' ? readAnswer(answer, contract) : null
  return read?.ok ? read.canonical : answer
}

function labellerOf(sample: Candidate): string {
  const { overridden, verdict, origin, solver, verifier, simulated } = sample
  if (overridden) return "A reviewer, in place of the machine's verdict"
  if (verdict === 'rejected') return "The models, under the policy's looser gate"
  if (simulated && !solver) return 'The simulated model'
  if (origin !== 'native') return `The verdict of an imported source (${origin})`
  if (!solver) return 'Models that are not recorded, through HTV-Agent'
  return `The model ${solver}, verified by ${verifier === solver ? 'the same model' : verifier}`
}

function sftFlaw(row: ReleaseRow): string | null {
  if (!row.rationale?.trim()) return 'No rationale reaches the label, and SFT needs one.'
  const boxed = extractAnswer(replyOf(row))
  const isLabel =
    boxed === labelOf(row) ||
    (boxed !== null && compareAnswers(row.label, boxed, row.contract).outcome === 'equal')
  return isLabel ? null : 'The label cannot be read back from a box.'
}

/** No review waives this: it is about what a trainer's reward can do with the row. */
function rlFlaw(row: ReleaseRow): string | null {
  const gold = labelOf(row)
  const flaw = checkerFlaw(gold, row.contract)
  if (flaw || gold === row.label) return flaw
  const isKept = compareAnswers(row.label, gold, row.contract).outcome === 'equal'
  return isKept ? null : doubts['fails-own-checker']
}

/** Decides, for each sample, whether a policy lets it in and which stages can use it. */
export function admitter(policy: Policy, store: ImageStore) {
  const refusalOf = contentFilter(policy)
  const isExcluded = {
    source: among(policy.excludeSources),
    licence: among(policy.excludeLicences),
    topic: among(policy.excludeTopics),
  }
  const trials = new LRUCache<string, { flaw: string | null }, ReleaseRow>({
    max: 20_000,
    memoMethod: (_key, _stale, { context }) => ({ flaw: rlFlaw(context) }),
  })
  const readable = new LRUCache<string, boolean>({
    max: 20_000,
    ignoreFetchAbort: true,
    fetchMethod: (hash) => store.get(hash).catch(nullIfMissing).then(Boolean),
  })

  function policyReason(sample: Candidate): string | null {
    if (sample.simulated && !policy.includeSimulated)
      return 'Made by the simulated model. Tick “Include simulated samples”, or give --include-simulated.'
    for (const facet of ['source', 'licence', 'topic'] as const)
      if (isExcluded[facet](sample[facet])) return `The policy leaves out its ${facet}.`
    const { sourceId, question, choices, answer, rationale } = sample
    return refusalOf([sourceId, question, ...choices, answer, rationale].join('\n'))
  }

  return async (sample: Candidate): Promise<Admission> => {
    const { sampleId, taughtBy } = sample
    const reason = standingReason(sample) ?? policyReason(sample)
    if (reason) return { sampleId, reason }
    if (!sample.answer?.trim()) return { sampleId, reason: 'It has no label.' }
    const images: ReleaseRow['images'] = []
    for (const { hash, format } of sample.images)
      if (format && (readable.get(hash) ?? (await readable.fetch(hash))))
        images.push({ hash, format, pointer: false })
    if (sample.missingImage || images.length < sample.images.length)
      return { sampleId, reason: doubts['missing-image'] }

    const { state, decision, answer, origin, solver, verifier, missingImage, ...facts } = sample
    const contract = contractSchema.parse(sample.contract)
    const row: ReleaseRow = {
      ...facts,
      contract,
      images,
      label: asLetter(sample.answer, contract),
      evidence: [],
      labelledBy: labellerOf(sample),
      unfit: { sft: null, rl: null },
      split: 'train',
    }
    const { flaw } = trials.memo(JSON.stringify([row.label, contract]), { context: row })
    row.unfit.rl = flaw ?? outOfBand[difficultyOf(row.passRate, policy.band)] ?? null
    row.unfit.sft = sftFlaw(row)
    const { rl, sft } = row.unfit
    return rl && sft ? { sampleId, reason: `${rl} ${sft}` } : { sampleId, row, taughtBy }
  }
}
