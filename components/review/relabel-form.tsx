import { useState, type FormEvent, type KeyboardEvent } from 'react'
import { extractAnswer, readAnswer } from '@/core/answers'
import { eventsOf } from '@/core/trace/events'
import { sameAnswer } from '@/core/verify/clusters'
import { MathText } from '../text/math-text'
import { Button } from '../ui/button'
import { Field } from '../ui/field'
import { count } from '../ui/format'
import { Kbd } from '../ui/kbd'
import { AnswerText } from './answer'
import type { Attempt, Sample } from './sample'
import { solverName } from './solvers'

interface Props {
  sample: Sample
  attempt: Attempt
  onSubmit: (label: { answer: string; rationale: string | null }) => void
  onCancel: () => void
}

const MAX_RATIONALE = 20_000

/** Other answers that someone has put forward, by who did. */
function offersOf({ evolved, seed }: Sample, { events, answer }: Attempt): Map<string, string> {
  const offers = new Map<string | null, string>([
    ...eventsOf(events, 'hypothesis').map((h) => [h.answer, solverName(h.path)] as const),
    ...eventsOf(events, 'decision').map((decision) => [decision.answer, 'Decider'] as const),
    [evolved ? null : seed.answer, 'Supplied'],
  ])
  offers.delete(null)
  offers.delete(answer)
  return offers as Map<string, string>
}

export function RelabelForm({ sample, attempt, onSubmit, onCancel }: Props) {
  const { contract } = sample
  const [text, setText] = useState('')
  const [rationale, setRationale] = useState('')

  const reading = text.trim() ? readAnswer(text, contract) : undefined
  const answer = !reading?.ok ? null : contract.kind === 'choice' ? reading.canonical : text.trim()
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

  function submit(event: FormEvent) {
    event.preventDefault()
    if (ready) onSubmit({ answer, rationale: rationale.trim() || null })
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return
    if (event.key === 'Escape') onCancel()
    if (event.key === 'Enter' && event.repeat && event.target instanceof HTMLInputElement) {
      event.preventDefault()
    } else if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit(event)
  }

  const preview = !reading ? (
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
  ) : reading.ok ? (
    <span className="text-sm text-ink">
      <b className="font-semibold">
        <AnswerText answer={answer!} choices={sample.choices} />
      </b>
      <span className="text-faint">
        {' '}
        reads as <code className="source">{reading.canonical}</code>
        {reaches(attempt.answer) && ', the same as the answer shown'}
      </span>
    </span>
  ) : (
    <span className="text-sm text-bad">{reading.reason}</span>
  )

  const borrowing = (
    <span className="flex flex-wrap items-center gap-1">
      {!rationale.trim() && 'Without one, the sample serves RL but not SFT.'}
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
    </span>
  )

  return (
    <form
      aria-label="Relabel"
      onSubmit={submit}
      onKeyDown={onKeyDown}
      className="grid w-full grid-cols-[2fr_3fr_auto] items-start gap-4 py-1"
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
      <div className="flex gap-1.5 pt-5.25">
        <Button type="submit" variant="primary" disabled={!ready}>
          <Kbd>↵</Kbd> Save label
        </Button>
        <Button variant="quiet" onClick={onCancel}>
          <Kbd>Esc</Kbd> Cancel
        </Button>
      </div>
    </form>
  )
}
