import type { ReactNode } from 'react'
import { eventsOf, type EventOf } from '@/core/trace/events'
import { sameAnswer } from '@/core/verify/clusters'
import { MathText } from '../text/math-text'
import { OutcomeBadge } from '../trace/outcome-badge'
import type { Attempt, Sample } from './sample'
import { Claims } from './spotlight'

type Report = EventOf<'verifier-report'>

function Row({
  label,
  outcome,
  children,
}: {
  label: string
  outcome?: string
  children: ReactNode
}) {
  return (
    <div className="grid grid-cols-[3.75rem_5.25rem_1fr] gap-x-1 py-1.5">
      <h2 className="caption pt-0.5">{label}</h2>
      <div>
        {outcome ? <OutcomeBadge outcome={outcome} /> : <span className="text-faint">Absent</span>}
      </div>
      <div className="max-h-26 min-w-0 space-y-1 overflow-auto contain-paint">{children}</div>
    </div>
  )
}

const Aside = ({ children }: { children: ReactNode }) => (
  <span className="text-faint">{children}</span>
)

function ReportRow({ report }: { report: Report }) {
  const unplaced = report.counterEvidence.filter(({ region }) => !region)
  return (
    <Row label={report.path.includes('fresh') ? 'Second try' : 'Verifier'} outcome={report.outcome}>
      <p>
        <Aside>
          On <MathText answer>{report.answer}</MathText>, at {report.confidence.toFixed(2)}:{' '}
        </Aside>
        <MathText>{report.summary}</MathText>
        {report.survivors && <Aside> Options left: {report.survivors.join(', ') || 'none'}.</Aside>}
      </p>
      {unplaced.map(({ what, value }, index) => (
        <p key={index}>
          <Aside>{what}: </Aside>
          <MathText>{value}</MathText>
        </p>
      ))}
      <Claims path={report.path} />
    </Row>
  )
}

function ProgramRow({ check, report }: { check: EventOf<'program-check'>; report?: Report }) {
  const { asGiven, passedWrongAnswers } = check
  const quantities = report?.quantities.map(({ name, value }) => `${name} = ${value}`).join(', ')
  return (
    <Row label="Program" outcome={asGiven.status}>
      <p className="source pt-0.5">
        {asGiven.status === 'passed' ? report?.program : asGiven.detail}
      </p>
      {quantities && <p className="source text-faint">{quantities}</p>}
      {passedWrongAnswers.length > 0 && (
        <p className="text-bad">It also passes for {passedWrongAnswers.join(', ')}.</p>
      )}
    </Row>
  )
}

/** What was tried against the answer: the verifiers, their program and the decider. */
export function Challenges({ sample, attempt }: { sample: Sample; attempt: Attempt }) {
  const { events, answer } = attempt
  const isOnAnswer = (report: Report) =>
    answer !== null && sameAnswer(report.answer, answer, sample.contract)
  // The strongest objection to the final answer comes first.
  const weight = (report: Report) =>
    (isOnAnswer(report) ? 4 : 0) + (report.outcome === 'refuted' ? 2 + report.confidence : 0)
  const reports = eventsOf(events, 'verifier-report').sort((a, b) => weight(b) - weight(a))
  const reportAt = (path: string) => reports.find((report) => report.path === path)
  const programs = eventsOf(events, 'program-check')
  const program =
    programs.findLast(({ report }) => reports.some((r) => r.path === report && isOnAnswer(r))) ??
    programs.at(-1)
  const decision = eventsOf(events, 'decision').at(-1)

  return (
    <section aria-label="Verification" className="shrink-0 divide-y border-t">
      {reports.map((report) => (
        <ReportRow key={report.path} report={report} />
      ))}
      {!reports.length && <Row label="Verifier">{null}</Row>}
      {program ? (
        <ProgramRow check={program} report={reportAt(program.report)} />
      ) : (
        <Row label="Program">{null}</Row>
      )}
      <Row label="Decider" outcome={decision?.action}>
        {decision && (
          <p>
            {decision.action === 'revise' && decision.answer !== null && (
              <b className="font-semibold">
                To <MathText answer>{decision.answer}</MathText>.{' '}
              </b>
            )}
            <MathText>{decision.rationale}</MathText>
          </p>
        )}
      </Row>
    </section>
  )
}
