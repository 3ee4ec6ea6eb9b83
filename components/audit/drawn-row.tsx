import { useMutation } from '@tanstack/react-query'
import { useState, type SubmitEvent } from 'react'
import { answerFormat } from '@/core/answers'
import { AnswerText } from '../review/answer'
import { AnswerPreview, typedAnswer } from '../review/answer-preview'
import { useTRPC, type Outputs } from '../shell/api'
import { Choices } from '../text/choices'
import { MathText } from '../text/math-text'
import { Button } from '../ui/button'
import { Field } from '../ui/field'
import { Notice } from '../ui/notice'
import { Card } from '../ui/page'
import { imageUrl } from '../ui/picture'

type Item = NonNullable<Outputs['audits']['progress']['item']>

interface Props {
  auditId: number
  item: Item
  /** Loads the next row. */
  onDone: () => Promise<unknown>
}

function BlindAnswer({ auditId, item, onDone }: Props) {
  const [text, setText] = useState('')
  const saving = useMutation(useTRPC().audits.answer.mutationOptions({ onSuccess: onDone }))
  const answer = typedAnswer(text, item.contract)
  const commit = (answer: string | null) =>
    saving.mutate({ auditId, position: item.position, answer })
  function submit(event: SubmitEvent) {
    event.preventDefault()
    if (answer !== null) commit(answer)
  }
  const hint = text.trim() ? (
    <AnswerPreview text={text} sample={item} />
  ) : (
    answerFormat(item.contract)
  )
  return (
    <form onSubmit={submit} className="flex flex-col gap-3">
      <Field label="Your answer" hint={hint}>
        <input
          autoFocus
          autoComplete="off"
          maxLength={2000}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
      <div className="flex gap-2">
        <Button type="submit" variant="primary" disabled={answer === null} busy={saving.isPending}>
          Commit
        </Button>
        <Button disabled={saving.isPending} onClick={({ detail }) => detail < 2 && commit(null)}>
          Cannot tell
        </Button>
      </div>
      <Refusal error={saving.error} onDone={onDone} />
    </form>
  )
}

function Ruling({ auditId, item: { position, choices, dispute }, onDone }: Props) {
  const saving = useMutation(useTRPC().audits.rule.mutationOptions({ onSuccess: onDone }))
  const { label, answer, answeredBy } = dispute!
  return (
    <>
      <dl className="grid grid-cols-2 gap-x-4 rounded-lg border bg-sunken px-3 py-2">
        <dt className="caption">Label</dt>
        <dd className="row-start-2 text-xl font-semibold">
          <AnswerText answer={label} choices={choices} />
        </dd>
        <dt className="caption">Blind answer of {answeredBy}</dt>
        <dd className="text-xl">
          {answer === null ? 'Could not tell' : <AnswerText answer={answer} choices={choices} />}
        </dd>
      </dl>
      <div className="flex gap-2">
        {[true, false].map((isRight) => (
          <Button
            key={String(isRight)}
            variant={isRight ? 'plain' : 'danger'}
            disabled={saving.isPending}
            // The second click of a double click would land on the next row.
            onClick={({ detail }) => detail < 2 && saving.mutate({ auditId, position, isRight })}
          >
            The label is {isRight ? 'right' : 'wrong'}
          </Button>
        ))}
      </div>
      <p className="text-xs text-faint">A question with no one right answer has a wrong label.</p>
      <Refusal error={saving.error} onDone={onDone} />
    </>
  )
}

function Refusal({ error, onDone }: { error: { message: string } | null } & Pick<Props, 'onDone'>) {
  const reload = (
    <Button small onClick={onDone}>
      Reload
    </Button>
  )
  return (
    error && (
      <Notice tone="bad" action={reload}>
        Not saved. {error.message}
      </Notice>
    )
  )
}

export function DrawnRow(props: Props) {
  const { images, question, choices, dispute } = props.item
  return (
    <Card title={dispute ? 'Adjudicate' : 'Answer blind'} aside="What you give is final">
      <div className="grid gap-6 md:grid-cols-2">
        <div className="flex flex-col gap-2">
          {images.map((hash, index) => (
            <a key={index} href={imageUrl(hash)} target="_blank" title="Open at full size">
              <img
                src={imageUrl(hash)}
                alt={`Figure ${index + 1}`}
                className="max-h-[55vh] w-full rounded border bg-white object-contain"
              />
            </a>
          ))}
        </div>
        <div className="flex min-w-0 flex-col gap-3">
          <section aria-label="Question" className="text-base whitespace-pre-line">
            <MathText>{question}</MathText>
            <Choices choices={choices} />
          </section>
          {dispute ? <Ruling {...props} /> : <BlindAnswer {...props} />}
        </div>
      </div>
    </Card>
  )
}
