import { eventsOf, type EventOf, type TraceEvent } from '@/core/trace/events'
import { overlap, type Region } from '@/core/trace/region'
import { judgeReading } from '@/core/verify/readings'
import { toolGist } from '../trace/tool-gist'

/** A numbered box on the figure, with its crop. */
export interface Finding {
  number: number
  side: 'counter' | 'evidence' | 'tool' | 'reviewer'
  region: Region
  /** What was read, which may be wider than the box. */
  crop: Region
  what: string
  /** For a tool call, its result. */
  claimed: string
  check?: Pick<EventOf<'evidence-check'>, 'status' | 'read' | 'by'>
  /** Another number that OCR read there, although the reader bore the claim out. */
  rival?: string
  /** What a tool found inside the box. */
  marks: Region[]
  /** Paths of the events that make the claim. */
  sources: string[]
}

type Unnumbered = Omit<Finding, 'number'>

export const samePlace = (a: Region | null, b: Region | null): boolean =>
  a !== null && b !== null && overlap(a, b) >= 0.7

const cited = (
  side: Finding['side'],
  source: string,
  { what, value, region }: { what: string; value: string; region: Region | null },
): Unnumbered[] =>
  region
    ? [
        {
          side,
          region,
          crop: region,
          what,
          claimed: toolGist(value),
          marks: [],
          sources: [source],
        },
      ]
    : []

function rivalOf(
  { path, claim, status, by }: EventOf<'evidence-check'>,
  events: readonly TraceEvent[],
) {
  if (status !== 'confirmed' || by === 'ocr') return
  const ocr = eventsOf(events, 'tool-call').find((call) => call.path === `${path}/ocr`)
  const [word, ...others] = ocr?.result.marks?.map(({ label }) => label) ?? []
  const areNumbers = [word, claim.value].every((text) => /\d/.test(text ?? ''))
  if (areNumbers && others.length === 0 && judgeReading(claim.value, word!) === 'contradicted')
    return word
}

function checkedEvidence(events: readonly TraceEvent[]): Unnumbered[] {
  return eventsOf(events, 'evidence-check').map((check) => ({
    side: check.status === 'contradicted' ? 'counter' : 'evidence',
    region: check.claim.region,
    crop: check.crop,
    what: check.claim.what,
    claimed: check.claim.value,
    check: { status: check.status, read: check.read, by: check.by },
    rival: rivalOf(check, events),
    marks: [],
    sources: check.citedBy.map(({ hypothesis }) => hypothesis),
  }))
}

function uncheckedEvidence(events: readonly TraceEvent[]): Unnumbered[] {
  const citations = eventsOf(events, 'evidence-check').flatMap(({ citedBy }) => citedBy)
  return eventsOf(events, 'hypothesis').flatMap(({ path, evidence }) =>
    evidence.flatMap((item, place) =>
      citations.some(({ hypothesis, index }) => hypothesis === path && index === place)
        ? []
        : cited('evidence', path, item),
    ),
  )
}

function objections(events: readonly TraceEvent[]): Unnumbered[] {
  const failed = eventsOf(events, 'program-check').filter((c) => c.asGiven.status === 'failed')
  const claims = eventsOf(events, 'hypothesis').flatMap(({ evidence }) => evidence)
  const isAgreed = ({ value, region }: { value: number; region: Region | null }) =>
    claims.some(
      (claim) =>
        samePlace(claim.region, region) && judgeReading(claim.value, `${value}`) === 'confirmed',
    )
  return eventsOf(events, 'verifier-report').flatMap(({ path, counterEvidence, quantities }) => [
    ...counterEvidence.flatMap((item) => cited('counter', path, item)),
    // What a failed assertion rests on speaks against the answer, unless a solver saw the same.
    ...(failed.some(({ report }) => report === path) ? quantities : [])
      .filter((quantity) => !isAgreed(quantity))
      .flatMap(({ name, value, region }) =>
        cited('counter', path, { what: name, value: `${value}`, region }),
      ),
  ])
}

const bounds = (regions: Region[]): Region | undefined =>
  regions[0] && {
    image: regions[0].image,
    left: Math.min(...regions.map(({ left }) => left)),
    top: Math.min(...regions.map(({ top }) => top)),
    right: Math.max(...regions.map(({ right }) => right)),
    bottom: Math.max(...regions.map(({ bottom }) => bottom)),
  }

function toolLooks(events: readonly TraceEvent[]): Unnumbered[] {
  return eventsOf(events, 'tool-call').flatMap(({ path, tool, result, automatic }) => {
    const marks = result.marks?.map(({ region }) => region) ?? []
    const region = result.region ?? bounds(marks)
    if (automatic || !region) return []
    const claim = { what: tool, value: result.summary, region }
    return cited('tool', path, claim).map((finding) => ({ ...finding, marks }))
  })
}

/** Every place on the figure that a trace points at, the objections and what they dispute first. */
export function findingsOf(events: readonly TraceEvent[]): Finding[] {
  const distinct: Unnumbered[] = []
  const gatherers = [objections, checkedEvidence, uncheckedEvidence, toolLooks]
  for (const finding of gatherers.flatMap((gather) => gather(events))) {
    const twin = distinct.find(
      (other) =>
        (other.side === finding.side || finding.side === 'tool') &&
        other.claimed === finding.claimed &&
        !finding.check &&
        samePlace(other.region, finding.region),
    )
    if (!twin) distinct.push(finding)
    else {
      twin.sources.push(...finding.sources)
      if (!twin.marks.length) twin.marks = finding.marks
    }
  }
  const isDisputed = ({ region, rival }: Unnumbered) =>
    rival || distinct.some((other) => other.side === 'counter' && samePlace(other.region, region))
  const rank = (finding: Unnumbered) =>
    ({ counter: 0, evidence: isDisputed(finding) ? 1 : 2, tool: 3, reviewer: 4 })[finding.side]
  return distinct
    .toSorted((a, b) => rank(a) - rank(b))
    .map((finding, index) => ({ ...finding, number: index + 1 }))
}

interface Drawn {
  reviewer: string
  note: string | null
  regions: readonly Region[]
}

/** A trace's findings, followed by the boxes that reviewers drew. */
export function withDrawn(findings: readonly Finding[], reviews: readonly Drawn[]): Finding[] {
  const drawn = reviews.flatMap(({ reviewer, note, regions }) =>
    regions.flatMap((region) =>
      cited('reviewer', 'review', { what: `Drawn by ${reviewer}`, value: note ?? '', region }),
    ),
  )
  return [...findings, ...drawn].map((finding, index) => ({ ...finding, number: index + 1 }))
}
