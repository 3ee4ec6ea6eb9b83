import type { Contract } from '@/core/answers'
import { replyJson } from '@/core/protocol/reply-json'
import type { SecondLook } from '@/core/review/review'
import { thresholdsSchema } from '@/core/run-settings'
import { eventsOf, isUnder, type EventOf, type TraceEvent } from '@/core/trace/events'
import { clusterHypotheses, sameAnswer } from '@/core/verify/clusters'
import type { JsonObject } from '../../records'
import { isEmbedded, isUrl } from '../image-names'
import type { Outcome } from './attempt'
import { finishedTraceSchema } from './schema'

const { solverConfidence, verifierConfidence } = thresholdsSchema.parse({})

/** What the released code sends to a model. It drops any other image without a word. */
const SENT = { images: 4, file: /\.(png|jpe?g|webp)$/i, side: 14 }

/** Two confident solvers meant one answer, and the source held nothing else against it. */
function isSpellingOnly(raw: JsonObject, events: TraceEvent[], contract: Contract): boolean {
  const sure = eventsOf(events, 'hypothesis').filter((one) => one.confidence >= solverConfidence)
  const [leader] = clusterHypotheses(sure, contract)
  if (!leader || leader.members.length < 2) return false

  const backers = leader.members.map(({ path }) => path.replace('/', '_'))
  const failed = finishedTraceSchema.shape.deterministic_checks
    .parse(raw.deterministic_checks)
    .items.filter(({ passed }) => !passed)
    .map(({ name }) => name)
    .filter((name) => name === 'solver_consensus' || backers.some((one) => name.includes(one)))
  const isDoubted = eventsOf(events, 'verifier-report').some(
    ({ answer, outcome, confidence }) =>
      (outcome !== 'unrefuted' || confidence < verifierConfidence) &&
      sameAnswer(answer, leader.answer, contract),
  )
  const isSpelling = (name: string) => /_(consensus|choice_membership)$/.test(name)
  return !isDoubted && failed.length > 0 && failed.every(isSpelling)
}

/** Where a verifier's reply is no JSON, the source reads a verdict from its keywords. */
function isGuessed(events: TraceEvent[]): boolean {
  const [verifier] = eventsOf(events, 'check').find(({ name }) => name === 'verify')?.support ?? []
  const last = eventsOf(events, 'model-call').findLast(({ path }) => isUnder(path, verifier ?? ''))
  return last !== undefined && replyJson(last.reply.text) === undefined
}

/** Where a solver cites nothing, the source fills in a summary of one of its own tool calls. */
function isBackfilled(events: TraceEvent[], answer: string | null): boolean {
  const automatic = eventsOf(events, 'tool-call').filter((call) => call.automatic)
  const cited = eventsOf(events, 'hypothesis')
    .filter((solver) => solver.answer?.toLowerCase() === answer?.toLowerCase())
    .flatMap(({ evidence }) => evidence)
  return (
    cited.length > 0 &&
    cited.every(({ what, value }) =>
      automatic.some(({ tool, result }) => tool === what && result.summary === value),
    )
  )
}

function isUnseen(events: TraceEvent[], images: readonly string[]): boolean {
  const files = images.filter((name) => !isEmbedded(name) && !isUrl(name))
  const isDropped = ({ tool, args, result, automatic }: EventOf<'tool-call'>) => {
    if (!automatic || tool !== 'inspect_image') return false
    const { width, height } = result.data as JsonObject
    const isFile = files.some((name) => name === (args as JsonObject | null)?.image_path)
    return isFile && (!result.ok || Math.min(Number(width), Number(height)) < SENT.side)
  }
  return (
    images.length > SENT.images ||
    files.some((name) => !SENT.file.test(name)) ||
    eventsOf(events, 'tool-call').some(isDropped)
  )
}

/** What is amiss with the source's verdict, going by its trace alone. */
export function secondLook(
  raw: JsonObject,
  { verdict, answer, events }: Outcome,
  { images, contract }: { images: readonly string[]; contract: Contract },
): SecondLook[] {
  if (verdict === 'rejected') return isSpellingOnly(raw, events, contract) ? ['spelling-only'] : []
  if (verdict !== 'accepted') return []
  const found: (SecondLook | false)[] = [
    isGuessed(events) && 'guessed-verdict',
    isUnseen(events, images) && 'image-not-shown',
    isBackfilled(events, answer) && 'automatic-evidence',
  ]
  return found.filter((flag) => flag !== false)
}
