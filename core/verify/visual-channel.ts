import type { EventOf } from '@/core/trace/events'
import { imageOf, overlap, withMargin, type ImageRef } from '@/core/trace/region'
import { recordTool, together, type Scope } from '@/core/trace/scope'
import { readCrops } from './reader'
import { judgeReading, ocrConfirms } from './readings'
import type { Hypothesis } from './solver'

export type EvidenceCheck = EventOf<'evidence-check'>
type Finding = Omit<EvidenceCheck, 'kind' | 'path'>

/** Share of the image added round a crop on its second reading: models place boxes loosely. */
const MARGIN = 0.08
/** Intersection over union from which two boxes are on the same thing. */
export const SAME_PLACE = 0.5

/** Each cited region once, however many solvers cite it. */
function claimsOf(members: readonly Hypothesis[]): Finding[] {
  const findings: Finding[] = []
  for (const { path, evidence } of members) {
    evidence.forEach(({ what, value, region }, index) => {
      if (!region) return
      const citation = { hypothesis: path, index }
      const twin = findings.find(
        ({ claim }) =>
          overlap(claim.region, region) >= SAME_PLACE &&
          judgeReading(claim.value, value) === 'confirmed',
      )
      if (twin) return void twin.citedBy.push(citation)
      const unread = { crop: region, read: null, by: 'ocr', status: 'unconfirmed' } as const
      findings.push({ citedBy: [citation], claim: { what, value, region }, ...unread })
    })
  }
  return findings
}

/** OCR can confirm a claim. It misreads too often to refute one. */
async function tryOcr(scope: Scope, finding: Finding): Promise<void> {
  const { region, value } = finding.claim
  const { marks = [] } = await recordTool(
    scope,
    { tool: 'ocr', args: { region }, automatic: true },
    () => scope.effects.tools.readText(region),
  )
  const words = marks.map(({ label }) => label)
  if (ocrConfirms(value, words)) {
    finding.status = 'confirmed'
    finding.read = words.join(' ')
  }
}

async function askReader(
  scope: Scope,
  findings: readonly Finding[],
  cropOf: (finding: Finding) => Finding['crop'],
): Promise<void> {
  const crops = findings.map((finding) => ({
    what: finding.claim.what,
    claimed: finding.claim.value,
    region: cropOf(finding),
  }))
  const readings = await readCrops(scope, crops)
  findings.forEach((finding, index) => {
    const read = readings?.[index] ?? null
    const status = readings ? judgeReading(finding.claim.value, read) : 'unavailable'
    // Only a reading that bears the claim out withdraws a contradiction.
    if (finding.status === 'contradicted' && status !== 'confirmed' && status !== 'contradicted') {
      return
    }
    Object.assign(finding, { crop: crops[index]!.region, read, by: 'reader', status })
  })
}

/** Whether a solver cited this first, as what decides its answer. */
export const isDecisive = ({ citedBy }: Pick<Finding, 'citedBy'>): boolean =>
  citedBy.some(({ index }) => index === 0)

/** Checks what a cluster's solvers say they saw against the pixels that they point at. */
export async function checkEvidence(
  scope: Scope,
  images: readonly ImageRef[],
  members: readonly Hypothesis[],
): Promise<EvidenceCheck[]> {
  const findings = claimsOf(members)
  await together(findings.map((finding, i) => tryOcr(scope.at(i + 1, 'ocr'), finding)))

  const open = findings.filter(({ status }) => status !== 'confirmed')
  await askReader(scope.at('reader'), open, ({ claim }) => claim.region)

  const anchored = findings.some((finding) => finding.status === 'confirmed' && isDecisive(finding))
  const doubtful = open.filter(
    ({ status }) => status === 'contradicted' || (status === 'unconfirmed' && !anchored),
  )
  await askReader(scope.at('reader-with-margin'), doubtful, ({ claim: { region } }) =>
    withMargin(region, imageOf(region, images), MARGIN),
  )
  return findings.map((finding, i) => scope.at(i + 1).emit({ kind: 'evidence-check', ...finding }))
}
