import { useMutation, useQueryClient } from '@tanstack/react-query'
import { useState } from 'react'
import { contractKinds } from '@/core/answers'
import { customOperatorSchema, type CustomOperator } from '@/core/evolve/custom-operator'
import { contracts, fromCustom, routeNames, routes } from '@/core/evolve/operators'
import { useTRPC } from '../shell/api'
import { Button } from '../ui/button'
import { Field } from '../ui/field'
import { Notice } from '../ui/notice'
import { TickGroup } from '../ui/tick'
import { OperatorPrompt } from './operator-prompt'

const parts = {
  skill: ['Skill to amplify', 'What should the new question make a solver do?'],
  evidence: ['Evidence that must stay necessary', 'What must be read from the image?'],
  answer: ['Answer format', 'It adds to the contract’s own instruction'],
  avoid: ['Failures to avoid', 'What makes such a question useless?'],
} as const

function operatorIn(form: HTMLFormElement) {
  const data = new FormData(form)
  return { ...Object.fromEntries(data), routes: data.getAll('routes') } as CustomOperator
}

interface Props {
  from: Partial<CustomOperator>
  onAdded: () => void
}

export function OperatorForm({ from, onAdded }: Props) {
  const [trpc, queries] = [useTRPC(), useQueryClient()]
  const [draft, setDraft] = useState(customOperatorSchema.safeParse(from).data)
  const add = useMutation(
    trpc.runs.operators.add.mutationOptions({
      onSuccess: () => queries.invalidateQueries(trpc.runs.operators.pathFilter()).then(onAdded),
    }),
  )
  return (
    <form
      className="flex flex-col gap-3"
      onChange={({ currentTarget }) =>
        setDraft(customOperatorSchema.safeParse(operatorIn(currentTarget)).data)
      }
      onSubmit={(event) => {
        event.preventDefault()
        add.mutate(operatorIn(event.currentTarget))
      }}
    >
      <div className="grid grid-cols-2 gap-3">
        <Field label="Name" hint="Such as count-then-compare">
          <input name="name" required spellCheck={false} defaultValue={from.name} />
        </Field>
        <Field label="Answer contract">
          <select name="contract" defaultValue={from.contract ?? 'number'}>
            {contractKinds.map((kind) => (
              <option key={kind} value={kind}>
                {contracts[kind].title}
              </option>
            ))}
          </select>
        </Field>
      </div>
      <TickGroup
        legend="Routes that it serves"
        name="routes"
        ticked={from.routes}
        options={routeNames.map((value) => ({ value, label: routes[value].title }))}
      />
      {Object.entries(parts).map(([name, [label, hint]]) => (
        <Field key={name} label={label} hint={hint}>
          <textarea name={name} rows={2} required defaultValue={from[name as keyof typeof parts]} />
        </Field>
      ))}
      {add.error && <Notice tone="bad">{add.error.message}</Notice>}
      <Button type="submit" variant="primary" className="self-start" busy={add.isPending}>
        Add operator
      </Button>
      {draft && <OperatorPrompt operator={fromCustom(draft)} />}
    </form>
  )
}
