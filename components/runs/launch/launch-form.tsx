import {
  keepPreviousData,
  skipToken,
  useMutation,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query'
import { useRouter, useSearchParams } from 'next/navigation'
import { useEffect, useRef, useState } from 'react'
import {
  DEFAULT_DRAWS,
  launchModeSchema,
  launchRequestSchema,
  type LaunchRequest,
} from '@/core/run-settings'
import { useTRPC } from '../../shell/api'
import { runPath } from '../../shell/paths'
import { Button } from '../../ui/button'
import { Notice } from '../../ui/notice'
import { Awaiting } from '../../ui/placeholder'
import { unwrap, useRunActions } from '../run-actions'
import { BudgetFields } from './budget-fields'
import { Estimate } from './estimate'
import { EvolveFields, MixFields, ThresholdFields } from './evolve-fields'
import { ModeChoice } from './mode-choice'
import { EndpointField, RoleFields } from './model-fields'
import { FIELD_ROW, NumberField } from './parts'
import { Preview } from './preview'
import { requestIn } from './request'
import { SeedChoice } from './seed-choice'

const PREVIEW_SEEDS = 3

export function LaunchForm({ dataset }: { dataset: string }) {
  const [trpc, queries, router, actions] = [
    useTRPC(),
    useQueryClient(),
    useRouter(),
    useRunActions(),
  ]
  const mode = launchModeSchema.catch('evolve').parse(useSearchParams().get('mode'))
  const endpoints = useQuery(trpc.endpoints.list.queryOptions())
  const form = useRef<HTMLFormElement>(null)
  const [picked, setPicked] = useState<number[]>([])
  const [request, setRequest] = useState<LaunchRequest>()
  const current = () => ({ ...requestIn(form.current!), dataset })
  // These three change the form's fields without a change event.
  useEffect(() => {
    if (form.current) setRequest({ ...requestIn(form.current), dataset })
  }, [dataset, mode, picked, endpoints.data])

  const estimate = useQuery(
    trpc.runs.estimate.queryOptions(request ?? skipToken, { placeholderData: keepPreviousData }),
  )
  const start = (request: LaunchRequest) => unwrap(actions.launch(request))
  const launch = useMutation({
    mutationFn: start,
    onSuccess: ({ id }) => router.push(runPath(dataset, id)),
  })
  const preview = useMutation({
    mutationFn: start,
    onSuccess: () => queries.invalidateQueries(trpc.runs.pathFilter()),
  })
  if (!endpoints.data) return <Awaiting what="endpoints" query={endpoints} />

  const defaults = launchRequestSchema.parse({ dataset, mode, endpoint: 'practice' })
  const error = launch.error ?? preview.error ?? estimate.error
  const nothingOpen = estimate.data?.open === 0
  return (
    <form
      ref={form}
      className="flex flex-col gap-3"
      onChange={() => {
        for (const failed of [launch, preview]) if (failed.error) failed.reset()
        setRequest(current())
      }}
      onSubmit={(event) => {
        event.preventDefault()
        launch.mutate(current())
      }}
    >
      <ModeChoice mode={mode} />
      <div className={FIELD_ROW}>
        <div className="col-span-2">
          <EndpointField endpoints={endpoints.data} chosen={request?.endpoint} />
        </div>
        <NumberField
          name="limit"
          label={mode === 'rollouts' ? 'Sample limit' : 'Seed limit'}
          hint="At most this many"
          fallback="All"
        />
        <NumberField
          name="concurrency"
          label="Concurrency"
          hint="Calls in flight"
          fallback={defaults.concurrency}
        />
        {mode === 'rollouts' && (
          <NumberField
            name="draws"
            label="Rollouts"
            hint="Draws on each sample"
            fallback={DEFAULT_DRAWS}
          />
        )}
      </div>
      <BudgetFields />
      {mode === 'evolve' && <EvolveFields defaults={defaults} />}
      <div className="flex flex-col gap-1.5">
        <SeedChoice dataset={dataset} mode={mode} picked={picked} onPick={setPicked} />
        {mode === 'evolve' && <MixFields />}
        <RoleFields endpoints={endpoints.data} launch={{ ...defaults, draws: request?.draws }} />
        {mode !== 'rollouts' && <ThresholdFields defaults={defaults} />}
      </div>
      {error && <Notice tone="bad">{error.message}</Notice>}
      <div className="flex items-center gap-3">
        <Button
          type="submit"
          variant="primary"
          busy={launch.isPending || launch.isSuccess}
          disabled={nothingOpen}
        >
          Launch run
        </Button>
        {(mode === 'evolve' || mode === 'verify') && (
          <Button
            busy={preview.isPending}
            disabled={nothingOpen}
            onClick={() => preview.mutate({ ...current(), limit: PREVIEW_SEEDS })}
          >
            Preview on {PREVIEW_SEEDS} seeds
          </Button>
        )}
        <p role="status" className="flex-1 text-soft">
          {estimate.data && <Estimate dataset={dataset} mode={mode} estimate={estimate.data} />}
        </p>
      </div>
      {preview.data && <Preview id={preview.data.id} />}
    </form>
  )
}
