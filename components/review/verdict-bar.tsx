import type { ReactNode } from 'react'
import { errorTypes, type ErrorType } from '@/core/review/review'
import { MathText } from '../text/math-text'
import { Bar } from './bar'
import { EditForm } from './edit-form'
import { FlagForm } from './flag-form'
import { KeyButton } from './key-button'
import { RelabelForm } from './relabel-form'
import { RerunPicker } from './rerun-picker'
import { isBeingVerified, showingOf, type Sample, type Statement } from './sample'
import { useShownAt } from './use-shown-at'
import { useStateFor } from './use-state-for'

function ErrorTypes({ onPick }: { onPick: (type: ErrorType | null) => void }) {
  return (
    <div
      role="group"
      aria-label="Kind of error"
      className="flex flex-1 flex-wrap items-center gap-1.5 max-xl:text-xs max-xl:*:px-1.5"
    >
      <span className="mr-1 font-medium text-bad">Reject for</span>
      {(Object.keys(errorTypes) as ErrorType[]).map((type, index) => (
        <KeyButton key={type} shortcut={`${index + 1}`} title={type} onPress={() => onPick(type)}>
          {errorTypes[type]}
        </KeyButton>
      ))}
      <KeyButton shortcut="0" onPress={() => onPick(null)}>
        Other
      </KeyButton>
    </div>
  )
}

interface Props {
  dataset: string
  sample: Sample
  /** The figure did not load, or another reviewer has the sample. */
  barred: boolean
  onSay: (statement: Statement) => void
  onVisit: (id: number) => void
  /** The last verdict, with its undo. */
  children: ReactNode
}

export function VerdictBar({ dataset, sample, onSay, onVisit, children, ...props }: Props) {
  const { attempt } = sample
  // A new attempt ends a half-given verdict, and leaves what is being typed.
  const [step, setStep] = useStateFor<'reject' | 'rerun' | null>(showingOf(sample), null)
  const [form, setForm] = useStateFor<'relabel' | 'flag' | 'edit' | null>(sample.id, null)
  const shownAt = useShownAt(showingOf(sample))

  function close() {
    setStep(null)
    setForm(null)
  }

  function say(statement: Statement) {
    close()
    onSay(statement)
  }

  if (form) {
    return (
      <Bar>
        {form === 'relabel' && attempt && (
          <RelabelForm
            {...{ dataset, sample, attempt }}
            onSubmit={(label) => say({ decision: 'relabel', ...label })}
            onCancel={close}
          />
        )}
        {form === 'flag' && (
          <FlagForm onSubmit={(note) => say({ decision: 'flag', note })} onCancel={close} />
        )}
        {form === 'edit' && <EditForm sample={sample} onCreated={onVisit} onCancel={close} />}
      </Bar>
    )
  }
  if (step) {
    return (
      <Bar>
        {step === 'reject' ? (
          <ErrorTypes onPick={(errorType) => say({ decision: 'reject', errorType })} />
        ) : (
          <RerunPicker dataset={dataset} sample={sample} onDone={close} />
        )}
        <KeyButton shortcut="Esc" variant="quiet" onPress={close}>
          Cancel
        </KeyButton>
      </Bar>
    )
  }

  const busy = isBeingVerified(sample)
  const barred = busy || !attempt || props.barred
  const whenSeen = (action: () => void) => ({
    // Not `disabled`, which would dim the buttons for a frame on every sample.
    'aria-disabled': shownAt === null || undefined,
    onPress(at: number) {
      if (shownAt !== null && at >= shownAt) action()
    },
  })
  return (
    <Bar>
      <KeyButton
        shortcut="A"
        disabled={barred || attempt.answer === null}
        {...whenSeen(() => say({ decision: 'accept' }))}
      >
        Accept{' '}
        <span className="max-h-7 max-w-28 truncate font-semibold text-good empty:hidden">
          {attempt?.answer && <MathText answer>{attempt.answer}</MathText>}
        </span>
        {attempt?.verdict === 'rejected' && attempt.answer !== null && (
          <span className="font-normal text-warn">
            {' '}
            overrides the {attempt.imported ? 'source' : 'gate'}
          </span>
        )}
      </KeyButton>
      <KeyButton shortcut="X" disabled={barred} {...whenSeen(() => setStep('reject'))}>
        Reject
      </KeyButton>
      <KeyButton shortcut="E" disabled={barred} {...whenSeen(() => setForm('relabel'))}>
        Relabel
      </KeyButton>
      <KeyButton
        shortcut="B"
        disabled={barred}
        {...whenSeen(() => say({ decision: 'bad-question' }))}
      >
        Bad question
      </KeyButton>
      <KeyButton shortcut="R" disabled={busy} {...whenSeen(() => setStep('rerun'))}>
        Re-run
      </KeyButton>
      <KeyButton
        shortcut="F"
        variant="quiet"
        disabled={!attempt}
        {...whenSeen(() => setForm('flag'))}
      >
        Flag
      </KeyButton>
      <KeyButton shortcut="Q" variant="quiet" {...whenSeen(() => setForm('edit'))}>
        <span>
          Edit<span className="max-xl:sr-only"> question</span>
        </span>
      </KeyButton>
      {children}
    </Bar>
  )
}
