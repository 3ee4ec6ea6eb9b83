import { useMutation, useQuery } from '@tanstack/react-query'
import { Dices } from 'lucide-react'
import { useRouter, useSearchParams } from 'next/navigation'
import { useState, type SubmitEvent } from 'react'
import { goalSchema, type Plan } from '@/core/audit/audit'
import { percent } from '@/core/audit/percent'
import { useTRPC } from '../shell/api'
import { drawPath } from '../shell/paths'
import { Button } from '../ui/button'
import { Field } from '../ui/field'
import { plural } from '../ui/format'
import { Notice } from '../ui/notice'
import { Percent } from '../ui/percent'
import { Tick } from '../ui/tick'

const fields = [
  { name: 'target', label: 'Target error, %', min: 0.01, max: 50 },
  { name: 'confidence', label: 'Confidence, %', min: 50, max: 99.9 },
  { name: 'expected', label: 'Expected error, %', min: 0, max: 50 },
  { name: 'power', label: 'Power, %', min: 50, max: 99 },
] as const

const describe = ({ size, allowed, risk, confidence, power, earlier }: Plan) =>
  [
    `Review ${plural(size, 'row')}. The release passes with up to ${plural(allowed, 'error')}.`,
    risk === 0
      ? 'That is every row, so nothing is left to chance.'
      : `At the expected error rate it passes at least ${percent(power)} of the time. The draw spends ${percent(risk)} of the ${percent(1 - confidence)} risk, even if you abandon it.`,
    risk > 0 && earlier.length > 0
      ? `It shares that risk with ${plural(earlier.length, 'earlier audit')}.`
      : '',
  ].join(' ')

export function PlanForm({ dataset, releases }: { dataset: string; releases: string[] }) {
  const trpc = useTRPC()
  const router = useRouter()
  const wanted = useSearchParams().get('release')
  const [release, setRelease] = useState(releases.find((name) => name === wanted) ?? releases[0]!)
  const [goal, setGoal] = useState(() => goalSchema.parse({}))
  const request = { dataset, release, goal }
  const plan = useQuery(trpc.audits.plan.queryOptions(request, { gcTime: 0 }))
  const drawing = useMutation(
    trpc.audits.draw.mutationOptions({
      onSuccess: ({ id }) => router.push(drawPath(dataset, id)),
      onError: () => plan.refetch(),
    }),
  )
  function submit(event: SubmitEvent) {
    event.preventDefault()
    drawing.mutate(request)
  }
  return (
    <form onSubmit={submit} className="flex flex-col gap-3">
      <div className="grid grid-cols-3 items-end gap-3 lg:grid-cols-5">
        <Field label="Release">
          <select value={release} onChange={({ target }) => setRelease(target.value)}>
            {releases.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
        {fields.map(({ name, ...field }) => (
          <Percent
            key={name}
            {...field}
            share={goal[name]}
            onChange={(share) => setGoal({ ...goal, [name]: +share.toFixed(8) })}
          />
        ))}
      </div>
      <Tick
        checked={!goal.last}
        onChange={({ target }) => setGoal({ ...goal, last: !target.checked })}
      >
        Keep half of the risk for a later audit of these samples
      </Tick>
      <Notice tone={plan.error ? 'bad' : 'accent'} busy={plan.isPending}>
        {plan.error?.message ?? (plan.data ? describe(plan.data) : 'Planning…')}
      </Notice>
      {drawing.error && <Notice tone="bad">{drawing.error.message}</Notice>}
      <Button
        type="submit"
        variant="primary"
        className="self-start"
        disabled={!plan.isSuccess}
        busy={drawing.isPending || drawing.isSuccess}
      >
        <Dices /> Draw
      </Button>
    </form>
  )
}
