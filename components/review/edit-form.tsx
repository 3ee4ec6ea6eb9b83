import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { useTRPC } from '../shell/api'
import { MathText } from '../text/math-text'
import { Field } from '../ui/field'
import { BarForm } from './bar'
import type { Sample } from './sample'
import { useEndpoints } from './use-rerun'

interface Props {
  sample: Sample
  onCreated: (id: number) => void
  onCancel: () => void
}

export function EditForm({ sample, onCreated, onCancel }: Props) {
  const endpoints = useEndpoints().data ?? []
  const [question, setQuestion] = useState(sample.question)
  const [options, setOptions] = useState<string>()
  const [chosen, choose] = useState<string>()
  const edit = useMutation(useTRPC().review.edit.mutationOptions())
  const endpoint = chosen ?? endpoints[0]?.id
  // Untouched options go as they are, since one may hold a line break.
  const choices = options?.split('\n').filter((line) => line.trim()) ?? sample.choices
  const area = { rows: 3, style: { paddingBlock: 5 } }

  const hint = edit.error ? (
    <span role="alert" className="text-bad">
      {edit.error.message}
    </span>
  ) : question === sample.question ? (
    'The edit becomes a child sample. This one stays as it is.'
  ) : (
    <span className="line-clamp-2 text-ink">
      <MathText>{question}</MathText>
    </span>
  )
  return (
    <BarForm
      label="Edit the question"
      action="Verify"
      ready={endpoint !== undefined && question.trim() !== '' && !edit.isPending}
      className="grid-cols-[3fr_1fr_1fr_auto]"
      onSubmit={() =>
        edit.mutate(
          { sampleId: sample.id, endpoint: endpoint!, question, choices },
          { onSuccess: ({ id }) => onCreated(id) },
        )
      }
      onCancel={onCancel}
    >
      <Field label="New question" hint={hint}>
        <textarea
          autoFocus
          {...area}
          value={question}
          onChange={(event) => setQuestion(event.target.value)}
        />
      </Field>
      <Field label="Options, one a line">
        <textarea
          {...area}
          value={options ?? sample.choices.join('\n')}
          onChange={(event) => setOptions(event.target.value)}
        />
      </Field>
      <Field label="Verify with">
        <select value={endpoint} onChange={(event) => choose(event.target.value)}>
          {endpoints.map(({ id, name, simulated }) => (
            <option key={id} value={id}>
              {simulated ? `${name} (simulated)` : name}
            </option>
          ))}
        </select>
      </Field>
    </BarForm>
  )
}
