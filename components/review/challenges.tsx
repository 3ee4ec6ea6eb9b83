import clsx from 'clsx'
import { ChevronDown } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { checksOf, eventsOf, type EventOf } from '@/core/trace/events'
import { sameAnswer } from '@/core/verify/clusters'
import { MathText } from '../text/math-text'
import { OutcomeBadge } from '../trace/outcome-badge'
import { Button } from '../ui/button'
import type { Attempt, Sample } from './sample'
import { compact } from './solvers'
import { Claims } from './spotlight'

type Report = EventOf<'verifier-report'>

interface RowProps {
  label: string
  /** Undefined where the trace lacks this stage. */
  outcome?: string
  /** Starts as one line, which leaves the room to what speaks against the answer. */
  minor?: boolean
  children?: ReactNode
}

function Row({ label, outcome, minor, children }: RowProps) {
  const [unfolded, setUnfolded] = useState(false)
  const folded = minor && !unfolded
  return (
    <div className="flex items-start gap-1 py-1">
      <h2 className="caption w-15 shrink-0 pt-0.5">{label}</h2>
      <div className="flex w-21 shrink-0">
        {outcome ? <OutcomeBadge outcome={outcome} /> : <span className="text-faint">Absent</span>}
      </div>
      <div
        tabIndex={folded || !outcome ? undefined : 0}
        className={clsx(
          'min-w-0 flex-1 contain-paint',
          folded
            ? '*:not-first:hidden *:first:truncate'
            : 'max-h-32 space-y-1 overflow-auto whitespace-pre-line',
        )}
      >
        {children}
      </div>
      {minor && (
        <Button
          small
          variant="quiet"
          className="-my-0.5"
          aria-label={`All of this ${label.toLowerCase()} row`}
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          <ChevronDown className={clsx(unfolded && 'rotate-180')} />
        </Button>
      )}
    </div>
  )
}

const Aside = ({ children }: { children: ReactNode }) => (
  <span className="text-faint">{children}</span>
)

function ReportRow({ report, minor, rival }: { report: Report; minor: boolean; rival: boolean }) {
  const { path, outcome, answer, confidence, summary, survivors } = report
  const unplaced = report.counterEvidence.filter(
    ({ region, value }) => !region && !summary.includes(value),
  )
  const isFresh = !path.startsWith('verifier')
  return (
    <Row label="Verifier" outcome={outcome} minor={minor}>
      <p>
        <Aside>
          {isFresh ? 'Afresh on' : 'On'} {rival && 'the rival '}
          <MathText answer>{answer}</MathText>, at {confidence.toFixed(2)}:{' '}
        </Aside>
        <MathText>{compact(summary)}</MathText>
        {survivors && <Aside> Options left: {survivors.join(', ') || 'none'}.</Aside>}
      </p>
      {unplaced.map(({ what, value }, index) => (
        <p key={index}>
          <Aside>{what}: </Aside>
          <MathText>{value}</MathText>
        </p>
      ))}
      <Claims path={path} />
    </Row>
  )
}

interface ProgramProps {
  check?: EventOf<'program-check'>
  report?: Report
  /** A program can pass and still prove nothing. */
  failsGate: boolean
}

function ProgramRow({ check, report, failsGate }: ProgramProps) {
  if (!check) return <Row label="Program" />
  const { asGiven, passedWrongAnswers, sensitiveTo } = check
  const passed = asGiven.status === 'passed'
  const sound = passed && !passedWrongAnswers.length && sensitiveTo.length > 0
  const quantities = report?.quantities.map(({ name, value }) => `${name} = ${value}`).join(', ')
  return (
    <Row label="Program" outcome={passed && failsGate ? 'unsound' : asGiven.status} minor={sound}>
      <p className="source pt-px">{passed ? report?.program : asGiven.detail}</p>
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
  // A refutation of the answer is the strongest objection to it; next, a rival that stood.
  const objects = (report: Report) => isOnAnswer(report) !== (report.outcome === 'unrefuted')
  const weight = (report: Report) =>
    (objects(report) ? 4 : 0) + (isOnAnswer(report) ? 2 : 0) + report.confidence
  const reports = eventsOf(events, 'verifier-report').sort((a, b) => weight(b) - weight(a))

  const programs = eventsOf(events, 'program-check').map((check) => ({
    check,
    report: reports.find(({ path }) => path === check.report),
  }))
  const program = programs.findLast(({ report }) => report && isOnAnswer(report))
  const gated = checksOf(events).find(
    ({ name, status }) => name === 'program' && ['pass', 'fail'].includes(status),
  )
  const decision = eventsOf(events, 'decision').at(-1)

  return (
    <section aria-label="Verification" className="shrink-0 divide-y">
      {reports.map((report, index) => (
        <ReportRow
          key={report.path}
          report={report}
          minor={index > 0}
          rival={answer !== null && !isOnAnswer(report)}
        />
      ))}
      {!reports.length && <Row label="Verifier" />}
      {attempt.imported && !program && gated ? (
        // An imported trace may have the outcome of a program, and not the program.
        <Row label="Program" outcome={gated.status === 'pass' ? 'passed' : 'failed'}>
          <MathText>{gated.reason}</MathText>
        </Row>
      ) : (
        <ProgramRow {...program} failsGate={gated?.status === 'fail'} />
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
