import { useState } from 'react'
import { extractAnswer } from '@/core/answers'
import { eventsOf } from '@/core/trace/events'
import { sameAnswer } from '@/core/verify/clusters'
import { MathText } from '../text/math-text'
import { Button } from '../ui/button'
import { Field } from '../ui/field'
import { count } from '../ui/format'
import { AnswerPreview, typedAnswer } from './answer-preview'
import { BarForm } from './bar'
import { FreshSolvers } from './fresh-solvers'
import { blindAnswerOf, type Attempt, type Sample } from './sample'
import { solverName } from './solvers'

interface Props {
  dataset: string
  sample: Sample
  attempt: Attempt
  onSubmit: (label: { answer: string; rationale: string | null }) => void
  onCancel: () => void
}

const MAX_RATIONALE = 20_000

/** Other answers that someone has put forward, by who did. */
function offersOf(sample: Sample, { events, answer }: Attempt): Map<string, string> {
  const { evolved, seed } = sample
  const offers = new Map<string | null, string>([
    ...eventsOf(events, 'hypothesis').map((h) => [h.answer, solverName(h.path)] as const),
    ...eventsOf(events, 'decision').map((decision) => [decision.answer, 'Decider'] as const),
    [evolved ? null : seed.answer, 'Supplied'],
    [blindAnswerOf(sample)?.answer ?? null, 'Yours'],
  ])
  offers.delete(null)
  offers.delete(answer)
  return offers as Map<string, string>
}

export function RelabelForm({ dataset, sample, attempt, onSubmit, onCancel }: Props) {
  const { contract } = sample
  const [text, setText] = useState('')
  const [rationale, setRationale] = useState('')

  const answer = typedAnswer(text, contract)
  const reaches = (other: string | null) =>
    answer !== null && other !== null && sameAnswer(other, answer, contract)
  const lenders = eventsOf(attempt.events, 'hypothesis').filter(
    (solver) => solver.reasoning && reaches(solver.answer),
  )
  const concluded = (reasoning: string) =>
    reaches(extractAnswer(reasoning)) ? reasoning : `${reasoning.trim()}\nThe answer is ${answer}.`
  // The server's rule, checked here so that the reviewer hears of it before moving on.
  const fallsShort =
    answer !== null && rationale.trim() !== '' && !reaches(extractAnswer(rationale))
  const tooLong = rationale.length > MAX_RATIONALE
  const ready = answer !== null && !fallsShort && !tooLong

  const preview = !text.trim() ? (
    <span className="flex flex-wrap items-center gap-1">
      {contract.kind === 'choice' ? 'Type an option’s letter.' : `Checked as ${contract.kind}.`}
      {[...offersOf(sample, attempt)].map(([offer, who]) => (
        <Button key={offer} small className="max-w-48" onClick={() => setText(offer)}>
          <span className="font-normal text-faint">{who}</span>
          <span className="truncate">
            <MathText answer>{offer}</MathText>
          </span>
        </Button>
      ))}
    </span>
  ) : (
    <AnswerPreview text={text} sample={sample}>
      {reaches(attempt.answer) && ', the same as the answer shown'}
    </AnswerPreview>
  )

  const borrowing = (
    <span className="flex flex-wrap items-center gap-1">
      {!rationale.trim() && <span>Without one, the sample serves RL but not SFT.</span>}
      {tooLong && <span className="text-bad">Keep it to {count(MAX_RATIONALE)} characters.</span>}
      {fallsShort && (
        <>
          <span className="text-bad">It must end on the new answer.</span>
          <Button small onClick={() => setRationale(concluded(rationale))}>
            Add that ending
          </Button>
        </>
      )}
      {lenders.map(({ path, reasoning }) => (
        <Button key={path} small onClick={() => setRationale(concluded(reasoning))}>
          Take from {solverName(path)}
        </Button>
      ))}
      {answer !== null && !lenders.length && !rationale.trim() && (
        <>
          <span>No solver here reached it.</span>
          <FreshSolvers dataset={dataset} sample={sample} />
        </>
      )}
    </span>
  )

  return (
    <BarForm
      label="Relabel"
      action="Save label"
      ready={ready}
      className="grid-cols-[2fr_3fr_auto]"
      onSubmit={() => onSubmit({ answer: answer!, rationale: rationale.trim() || null })}
      onCancel={onCancel}
    >
      <Field label="Right answer" hint={<span aria-live="polite">{preview}</span>}>
        <input
          autoFocus
          autoComplete="off"
          spellCheck={false}
          maxLength={2000}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      <Field label="Rationale (optional)" hint={borrowing}>
        <textarea
          rows={2}
          style={{ paddingBlock: 5 }}
          value={rationale}
          onChange={(event) => setRationale(event.target.value)}
        />
      </Field>
    </BarForm>
  )
}
