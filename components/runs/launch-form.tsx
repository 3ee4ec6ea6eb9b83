import { useMutation, useQuery } from '@tanstack/react-query'
import clsx from 'clsx'
import Link from 'next/link'
import { useRouter, useSearchParams } from 'next/navigation'
import { useState, type FormEvent } from 'react'
import { launchRequestSchema, type LaunchRequest } from '@/core/run-settings'
import { useTRPC } from '../shell/api'
import { importPath, runPath } from '../shell/paths'
import { Button } from '../ui/button'
import { Field, numberIn } from '../ui/field'
import { count } from '../ui/format'
import { Notice } from '../ui/notice'
import { unwrap, useRunActions } from './run-actions'
import { modeNames } from './run-summary'

type Mode = 'evolve' | 'verify'

const modes: Record<Mode, string> = {
  evolve: 'Write a harder question for each seed, gate it, then verify its answer.',
  verify: 'Verify each seed’s own question, and compare with its supplied answer.',
}

const { concurrency, candidates } = launchRequestSchema.shape

function ModeChoice({ mode, onChange }: { mode: Mode; onChange: (mode: Mode) => void }) {
  return (
    <div role="radiogroup" aria-label="Mode" className="grid grid-cols-2 gap-3">
      {Object.entries(modes).map(([name, about]) => (
        <label
          key={name}
          className={clsx(
            'flex cursor-pointer items-start gap-2.5 rounded-lg border px-3 py-2',
            name === mode && 'border-accent bg-accent/5',
          )}
        >
          <input
            type="radio"
            name="mode"
            className="mt-0.75 accent-action"
            checked={name === mode}
            onChange={() => {
              onChange(name as Mode)
              history.replaceState(null, '', `?mode=${name}`)
            }}
          />
          <span>
            <b className="block font-semibold">{modeNames[name as Mode]}</b>{' '}
            <span className="text-soft">{about}</span>
          </span>
        </label>
      ))}
    </div>
  )
}

export function LaunchForm({ dataset }: { dataset: string }) {
  const [trpc, router, actions] = [useTRPC(), useRouter(), useRunActions()]
  const asked = useSearchParams().get('mode')
  const [mode, setMode] = useState<Mode>(asked === 'verify' ? 'verify' : 'evolve')
  const [again, setAgain] = useState(false)
  const [chosen, setChosen] = useState<string>()
  const endpoints = useQuery(trpc.endpoints.list.queryOptions())
  const endpoint = endpoints.data?.find(({ id }) => id === chosen) ?? endpoints.data?.[0]
  const open = useQuery(
    trpc.runs.estimate.queryOptions(
      { dataset, mode, again, endpoint: 'practice' },
      { select: ({ open }) => open },
    ),
  )
  const launch = useMutation({
    mutationFn: (request: LaunchRequest) => unwrap(actions.launch(request)),
    onSuccess: ({ id }) => router.push(runPath(dataset, id)),
  })

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault()
    const fields = ['limit', 'concurrency', 'maxCalls', 'candidates']
    const numbers = fields.map((name) => [name, numberIn(event.currentTarget, name)])
    launch.mutate({ ...Object.fromEntries(numbers), dataset, mode, again, endpoint: endpoint?.id })
  }

  const error = launch.error ?? endpoints.error ?? open.error
  return (
    <form onSubmit={submit} className="flex flex-col gap-4">
      <ModeChoice mode={mode} onChange={setMode} />
      <div className="grid grid-cols-[2.2fr_repeat(4,1fr)] gap-3">
        <Field
          label="Endpoint"
          hint={
            <>
              {endpoint?.simulated && 'It knows only the drawn figures. '}
              <Link href="/settings" className="link">
                Add an endpoint
              </Link>
            </>
          }
        >
          <select value={endpoint?.id ?? ''} onChange={(event) => setChosen(event.target.value)}>
            {endpoints.data?.map(({ id, name, model, simulated }) => (
              <option key={id} value={id}>
                {name} ({simulated ? 'simulated' : model})
              </option>
            ))}
          </select>
        </Field>
        <Field label="Seed limit" hint="At most this many">
          <input name="limit" type="number" min={1} placeholder="All" />
        </Field>
        <Field label="Call budget" hint="Pauses when spent">
          <input name="maxCalls" type="number" min={1} placeholder="None" />
        </Field>
        <Field label="Concurrency" hint="Calls in flight">
          <input
            name="concurrency"
            type="number"
            min={1}
            defaultValue={concurrency.parse(undefined)}
          />
        </Field>
        {mode === 'evolve' && (
          <Field label="Candidates" hint="Questions a seed">
            <input
              name="candidates"
              type="number"
              min={1}
              defaultValue={candidates.parse(undefined)}
            />
          </Field>
        )}
      </div>
      {error && <Notice tone="bad">{error.message}</Notice>}
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <Button
          type="submit"
          variant="primary"
          busy={launch.isPending || launch.isSuccess}
          disabled={!endpoint || open.data === 0}
        >
          Launch run
        </Button>
        <p className="flex-1 text-soft">
          {open.data === 0 ? (
            <>
              No seed is left to {mode}.{' '}
              <Link href={importPath(dataset)} className="link">
                Import more
              </Link>
              {again ? '.' : ', or include the finished ones.'}
            </>
          ) : (
            open.data &&
            `${open.data === 1 ? '1 seed is' : `${count(open.data)} seeds are`} open to ${mode}.`
          )}
        </p>
        <label className="flex items-center gap-2 text-soft">
          <input
            type="checkbox"
            className="accent-action"
            checked={again}
            onChange={(event) => setAgain(event.target.checked)}
          />
          Include seeds that an earlier run finished
        </label>
      </div>
    </form>
  )
}
