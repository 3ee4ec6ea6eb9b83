import { MathText } from '../text/math-text'
import { Crop } from '../ui/picture'
import type { EventView } from './event-view'
import { OutcomeBadge } from './outcome-badge'
import { EvidenceList, Labelled, Source } from './parts'

function Conclusion(props: { outcome: string; answer: string | null; confidence: number | null }) {
  return (
    <>
      <OutcomeBadge outcome={props.outcome} />
      {props.answer !== null && (
        <span className="truncate text-ink">
          <MathText answer>{props.answer}</MathText>
        </span>
      )}
      {props.confidence !== null && <span>at {props.confidence.toFixed(2)}</span>}
    </>
  )
}

export const hypothesisView: EventView<'hypothesis'> = {
  title: 'Hypothesis',
  summary: ({ status, answer, confidence }) => (
    <Conclusion outcome={status} answer={answer} confidence={confidence} />
  ),
  detail: ({ reasoning, evidence }) => (
    <>
      <Labelled label="Reasoning">
        <MathText>{reasoning}</MathText>
      </Labelled>
      <EvidenceList label="Evidence" items={evidence} />
    </>
  ),
}

export const verifierReportView: EventView<'verifier-report'> = {
  title: 'Verifier report',
  summary: ({ outcome, answer, confidence }) => (
    <Conclusion outcome={outcome} answer={answer} confidence={confidence} />
  ),
  detail: ({ method, summary, survivors, counterEvidence, quantities, program }) => (
    <>
      {method && <Labelled label="Method">{method}</Labelled>}
      <Labelled label="Summary">
        <MathText>{summary}</MathText>
      </Labelled>
      {survivors && <Labelled label="Survivors">{survivors.join(', ') || 'None'}</Labelled>}
      <EvidenceList label="Against" items={counterEvidence} />
      <EvidenceList
        label="Quantities"
        items={quantities.map(({ name, value, region }) => ({
          what: name,
          value: String(value),
          region,
        }))}
      />
      {program && (
        <Labelled label="Program">
          <Source>{program}</Source>
        </Labelled>
      )}
    </>
  ),
}

export const evidenceCheckView: EventView<'evidence-check'> = {
  title: 'Evidence check',
  summary: ({ status, claim }) => (
    <>
      <OutcomeBadge outcome={status} />
      <span className="truncate">{claim.what}</span>
    </>
  ),
  detail: ({ claim, crop, read, by, citedBy }) => (
    <>
      <Labelled label="Crop">
        <Crop region={crop} className="h-28 w-44" />
      </Labelled>
      <Labelled label="Claimed">{claim.value}</Labelled>
      <Labelled label={by === 'ocr' ? 'Read by OCR' : 'Read by model'}>
        {read ?? 'Nothing'}
      </Labelled>
      <Labelled label="Cited by">{citedBy.map(({ hypothesis }) => hypothesis).join(', ')}</Labelled>
    </>
  ),
}

export const programCheckView: EventView<'program-check'> = {
  title: 'Program check',
  summary: ({ asGiven }) => (
    <>
      <OutcomeBadge outcome={asGiven.status} />
      <span className="truncate">{asGiven.detail}</span>
    </>
  ),
  detail: ({ report, asGiven, passedWrongAnswers, sensitiveTo }) => (
    <>
      <Labelled label="Program of">{report}</Labelled>
      {asGiven.detail && (
        <Labelled label="Result">
          <Source>{asGiven.detail}</Source>
        </Labelled>
      )}
      <Labelled label="Let through">{passedWrongAnswers.join(', ') || 'No wrong answer'}</Labelled>
      <Labelled label="Sensitive to">{sensitiveTo.join(', ') || 'No quantity'}</Labelled>
    </>
  ),
}

export const assertionCheckView: EventView<'assertion-check'> = {
  title: 'Task assertion',
  summary: ({ outcome }) => (
    <>
      <OutcomeBadge outcome={outcome.status} />
      <span className="truncate">{outcome.detail}</span>
    </>
  ),
  detail: ({ assertion }) => <Source>{assertion}</Source>,
}

export const decisionView: EventView<'decision'> = {
  title: 'Decision',
  summary: ({ action, answer, confidence }) => (
    <Conclusion outcome={action} answer={answer} confidence={confidence} />
  ),
  detail: ({ rationale }) => (
    <Labelled label="Rationale">
      <MathText>{rationale}</MathText>
    </Labelled>
  ),
}
