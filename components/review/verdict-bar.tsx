import { usePrefetchQuery } from '@tanstack/react-query'
import { useState, type MouseEvent, type ReactNode } from 'react'
import { errorTypes, type ErrorType } from '@/core/review/review'
import { useTRPC } from '../shell/api'
import { MathText } from '../text/math-text'
import { KeyButton } from './key-button'
import { RelabelForm } from './relabel-form'
import { RerunPicker } from './rerun-picker'
import { isBeingVerified, type Ruling, type Sample } from './sample'
import { useShownAt } from './use-shown-at'

/** The second click of a double click would land on the next sample. */
function stopSecondClick(event: MouseEvent) {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest('button')) {
    event.stopPropagation()
  }
}

export function Bar({ children }: { children: ReactNode }) {
  return (
    <footer
      onClickCapture={stopSecondClick}
      className="flex min-h-12 shrink-0 items-center gap-1.5 border-t bg-raised px-3 py-1.5"
    >
      {children}
    </footer>
  )
}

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
  /** Nobody can judge an answer about a figure that did not load. */
  figureShown: boolean
  onRule: (ruling: Ruling) => void
  /** The last verdict, with its undo. */
  children: ReactNode
}

export function VerdictBar({ dataset, sample, figureShown, onRule, children }: Props) {
  const [step, setStep] = useState<'reject' | 'relabel' | 'rerun' | null>(null)
  const shownAt = useShownAt()
  const { attempt } = sample
  // Fetched ahead, so that R and a digit can be typed in one go.
  usePrefetchQuery(useTRPC().endpoints.list.queryOptions())
  const close = () => setStep(null)

  if (step === 'relabel' && attempt) {
    return (
      <Bar>
        <RelabelForm
          sample={sample}
          attempt={attempt}
          onSubmit={(label) => onRule({ decision: 'relabel', ...label })}
          onCancel={close}
        />
      </Bar>
    )
  }
  if (step) {
    return (
      <Bar>
        {step === 'reject' ? (
          <ErrorTypes onPick={(errorType) => onRule({ decision: 'reject', errorType })} />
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
  const barred = busy || !attempt || !figureShown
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
        {...whenSeen(() => onRule({ decision: 'accept' }))}
      >
        Accept{' '}
        <span className="max-w-28 truncate font-semibold text-good empty:hidden">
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
      <KeyButton shortcut="E" disabled={barred} {...whenSeen(() => setStep('relabel'))}>
        Relabel
      </KeyButton>
      <KeyButton
        shortcut="B"
        disabled={barred}
        {...whenSeen(() => onRule({ decision: 'bad-question' }))}
      >
        Bad question
      </KeyButton>
      <KeyButton shortcut="R" disabled={busy} {...whenSeen(() => setStep('rerun'))}>
        Re-run
      </KeyButton>
      {children}
    </Bar>
  )
}
