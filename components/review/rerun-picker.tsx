import { useState } from 'react'
import { stageSchema, type Stage } from '@/core/review/rerun'
import { SimulatedBadge } from '../ui/badge'
import { LinkButton } from '../ui/button'
import { Notice } from '../ui/notice'
import { KeyButton } from './key-button'
import type { Sample } from './sample'
import { useEndpoints, useRerun } from './use-rerun'

const stages: Record<Stage, [name: string, keeps: string]> = {
  solvers: ['Whole', 'Every call is drawn afresh.'],
  verifier: ['From the verifier', 'Keeps the solvers.'],
  decider: ['From the decider', 'Keeps solvers, verifiers and readings.'],
  gate: ['Gate only', 'Keeps every call.'],
}

const fields = { model: 'Model', solver: 'Solver confidence', verifier: 'Verifier confidence' }

const shareIn = (text: string) => (text ? Number(text) : undefined)

interface Props {
  dataset: string
  sample: Sample
  onDone: () => void
}

/** A re-run may cost money, so it takes a second key, which also names the endpoint. */
export function RerunPicker({ dataset, sample: { id, attempt }, onDone }: Props) {
  const [endpoints, rerun] = [useEndpoints(), useRerun(dataset, id)]
  const [from, setFrom] = useState<Stage>('solvers')
  const [typed, setTyped] = useState({ model: '', solver: '', verifier: '' })
  const hasSteps = !attempt?.imported && attempt?.events.some(({ kind }) => kind === 'hypothesis')
  const order = stageSchema.options

  function start(endpoint: string) {
    const model = typed.model.trim()
    const thresholds = {
      solverConfidence: shareIn(typed.solver),
      verifierConfidence: shareIn(typed.verifier),
    }
    const request = { endpoint: model ? `${endpoint}:${model}` : endpoint, from, thresholds }
    rerun.mutate(request, { onSuccess: onDone })
  }

  const error = rerun.error ?? endpoints.error
  const row = 'flex flex-wrap items-center gap-1.5'
  return (
    <div className="flex flex-1 flex-col gap-1.5">
      <div className={row}>
        <KeyButton
          shortcut="S"
          title="Choose the stage to start from"
          className="w-42 justify-start"
          disabled={!hasSteps}
          onPress={() => setFrom(order[(order.indexOf(from) + 1) % order.length]!)}
        >
          {stages[from][0]}
        </KeyButton>
        <span aria-live="polite" className="w-56 text-xs text-faint max-xl:sr-only">
          {stages[from][1]}
        </span>
        {(Object.keys(fields) as (keyof typeof fields)[]).map((name) => (
          <label key={name} className="ml-2 flex items-center gap-1.5 text-xs text-soft">
            {fields[name]}
            <input
              {...(name !== 'model' && { type: 'number', min: 0, max: 1, step: 0.05 })}
              className={`control ${name === 'model' ? 'w-32' : 'w-24'}`}
              placeholder={name === 'model' ? 'the endpoint’s' : 'as before'}
              value={typed[name]}
              onChange={(event) => setTyped({ ...typed, [name]: event.target.value })}
              // Hands the digits back to the endpoints.
              onKeyDown={({ key, currentTarget }) =>
                ['Enter', 'Escape'].includes(key) && currentTarget.blur()
              }
            />
          </label>
        ))}
      </div>
      <div role="group" aria-label="Endpoint" className={row}>
        <span className="mr-1 font-medium">Re-run with</span>
        {endpoints.data?.slice(0, 9).map(({ id, name, model, simulated }, index) => (
          <KeyButton
            key={id}
            shortcut={`${index + 1}`}
            title={model}
            disabled={rerun.isPending}
            onPress={() => start(id)}
          >
            <span className="max-w-48 truncate">{name}</span>
            {simulated && <SimulatedBadge />}
          </KeyButton>
        ))}
        <LinkButton variant="quiet" href="/settings">
          Add an endpoint
        </LinkButton>
        {error && <Notice tone="bad">{error.message}</Notice>}
      </div>
    </div>
  )
}
