import { useIsFetching } from '@tanstack/react-query'
import clsx from 'clsx'
import { EyeOff } from 'lucide-react'
import { useState, type KeyboardEvent, type ReactNode } from 'react'
import { answerFormat } from '@/core/answers'
import { useOutboxState } from '../outbox/outbox-provider'
import { useTRPC } from '../shell/api'
import { useIsAllowed } from '../shell/me'
import { Choices } from '../text/choices'
import { MathText } from '../text/math-text'
import { Button } from '../ui/button'
import { Field } from '../ui/field'
import { Kbd } from '../ui/kbd'
import { Empty } from '../ui/placeholder'
import { AnswerPreview, typedAnswer } from './answer-preview'
import { Bar } from './bar'
import { KeyButton } from './key-button'
import type { BlindSample, Statement } from './sample'
import { useKeys } from './use-keys'
import { useShownAt } from './use-shown-at'

export function BlindQuestion({ sample }: { sample: BlindSample }) {
  const mayAnswer = useIsAllowed('reviewer')
  return (
    <>
      <section aria-label="Question" className="shrink-0">
        <h2 className="caption mb-1">Question</h2>
        <div className="text-base whitespace-pre-line">
          <MathText>{sample.question}</MathText>
        </div>
        <Choices choices={sample.choices} />
      </section>
      {mayAnswer ? (
        <Empty icon={EyeOff} title="Your answer comes first">
          The model’s answer, its trace and other reviews appear once you have given yours, which
          cannot be changed.
        </Empty>
      ) : (
        <Empty icon={EyeOff} title="This dataset is reviewed blind">
          Viewers see its answers and traces once an admin turns that off.
        </Empty>
      )}
    </>
  )
}

interface Props {
  sample: BlindSample
  barred: boolean
  onSay: (statement: Statement) => void
  children: ReactNode
}

/** Not a form, so that the screen's keys work once Esc has left the field. */
export function BlindBar({ sample, barred, onSay, children }: Props) {
  const [text, setText] = useState('')
  const [isTyping, setIsTyping] = useState(false)
  const shownAt = useShownAt(String(sample.id))
  const isSending = useOutboxState().pending.some(({ sampleId }) => sampleId === sample.id)
  const reloading = useIsFetching({
    ...useTRPC().review.sample.queryFilter({ id: sample.id }),
    predicate: ({ state }) => state.isInvalidated,
  })
  const disabled = barred || isSending || reloading > 0
  const answer = typedAnswer(text, sample.contract)
  const commit = (answer: string | null) => onSay({ decision: 'blind-answer', answer })
  const whenSeen = (action: () => void) => (at: number) => {
    if (shownAt !== null && at >= shownAt) action()
  }
  const cannotTell = whenSeen(() => commit(null))
  useKeys({ 0: !disabled && (({ timeStamp }) => cannotTell(timeStamp)) })

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    if (event.nativeEvent.isComposing) return
    // A key that is still held from the last verdict is no answer.
    if (event.repeat && !text.slice(1)) event.preventDefault()
    if (event.key === 'Escape') event.currentTarget.blur()
    if (event.key !== 'Enter' || event.repeat || disabled) return
    if (event.shiftKey) cannotTell(event.timeStamp)
    else if (answer !== null) commit(answer)
  }

  const hint = text.trim() ? (
    <AnswerPreview text={text} sample={sample} />
  ) : (
    `${answerFormat(sample.contract)} Esc leaves the field.`
  )
  return (
    <Bar>
      <div className="w-[45%] shrink-0 pr-3">
        <Field label="Your answer" hint={<span aria-live="polite">{hint}</span>}>
          <input
            autoFocus={!barred}
            autoComplete="off"
            spellCheck={false}
            maxLength={2000}
            value={text}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={onKeyDown}
            onFocus={() => setIsTyping(true)}
            onBlur={() => setIsTyping(false)}
          />
        </Field>
      </div>
      <Button
        variant="primary"
        disabled={disabled || answer === null}
        onClick={() => commit(answer)}
      >
        <Kbd>↵</Kbd> Commit
      </Button>
      <Button disabled={disabled} onClick={({ timeStamp }) => cannotTell(timeStamp)}>
        <Kbd>⇧↵</Kbd> Cannot tell
      </Button>
      {/* In the field, these keys would be typed as the answer. */}
      <div className={clsx('contents', isTyping && '[&_kbd]:invisible')}>
        <KeyButton
          shortcut="B"
          disabled={disabled}
          onPress={whenSeen(() => onSay({ decision: 'bad-question' }))}
        >
          Bad question
        </KeyButton>
        {children}
      </div>
    </Bar>
  )
}
