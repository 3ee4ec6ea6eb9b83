import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import type { FormEvent } from 'react'
import type { Policy } from '@/core/review/policy'
import { teamQueueSchema } from '@/core/review/review'
import { useOutboxState } from '../../outbox/outbox-provider'
import { useTRPC } from '../../shell/api'
import { useIsAllowed, useMe } from '../../shell/me'
import { Button, LinkButton } from '../../ui/button'
import { Dialog } from '../../ui/dialog'
import { Field, numberIn, textIn } from '../../ui/field'
import { count } from '../../ui/format'
import { Notice } from '../../ui/notice'
import { Awaiting } from '../../ui/placeholder'
import { queuePath, teamQueueTitles } from '../queue-address'

const YEAR_S = 365 * 24 * 3600

function NameForm({ reviewer, onLeave }: { reviewer: string; onLeave: () => Promise<void> }) {
  const isSaving = useOutboxState().pending.length > 0
  async function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault()
    const name = encodeURIComponent(textIn(event.currentTarget, 'name').trim())
    await onLeave()
    document.cookie = `verievol-reviewer=${name}; path=/; max-age=${YEAR_S}; samesite=lax`
    // Nothing that was loaded for one reviewer may be shown to the next.
    location.reload()
  }
  const hint = isSaving
    ? 'You can change it once your verdicts are saved.'
    : 'Your reviews carry this name. Each reviewer needs their own.'
  return (
    <form onSubmit={submit} className="grid grid-cols-[1fr_auto] items-start gap-2">
      <Field label="Reviewing as" hint={hint}>
        <input name="name" autoFocus required maxLength={60} defaultValue={reviewer} />
      </Field>
      <Button type="submit" className="mt-5.25" disabled={isSaving}>
        Change name
      </Button>
    </form>
  )
}

function PolicyForm(props: { dataset: string; policy: Policy; onSaved: () => void }) {
  const { dataset, policy, onSaved } = props
  const [trpc, queries] = [useTRPC(), useQueryClient()]
  const maySet = useIsAllowed('admin')
  const save = useMutation(
    trpc.review.savePolicy.mutationOptions({
      onSuccess() {
        void queries.resetQueries(trpc.review.sample.pathFilter())
        void queries.invalidateQueries(trpc.review.team.pathFilter())
        onSaved()
      },
    }),
  )
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault()
    const form = event.currentTarget
    const doubleShare = (numberIn(form, 'twice') ?? 0) / 100
    save.mutate({ dataset, policy: { blind: Boolean(textIn(form, 'blind')), doubleShare } })
  }
  return (
    <form onSubmit={submit} className="space-y-2.5 border-t pt-3">
      <h3 className="caption">For everyone who reviews {dataset}</h3>
      <label className="flex items-center gap-2">
        <input disabled={!maySet} type="checkbox" name="blind" defaultChecked={policy.blind} />
        Blind: a reviewer answers before seeing the model’s answer
      </label>
      <div className="flex items-center justify-between">
        <label className="flex items-center gap-2">
          Review twice
          <input
            name="twice"
            disabled={!maySet}
            type="number"
            min={0}
            max={100}
            step="any"
            className="control w-20"
            defaultValue={Number((policy.doubleShare * 100).toFixed(4))}
          />
          % of the samples
        </label>
        {maySet && (
          <Button type="submit" busy={save.isPending}>
            Save policy
          </Button>
        )}
      </div>
      {save.error && <Notice tone="bad">{save.error.message}</Notice>}
    </form>
  )
}

interface Props {
  dataset: string
  /** Gives back the leases that are held under the old name. */
  onLeave: () => Promise<void>
  onClose: () => void
}

export function TeamDialog({ dataset, onLeave, onClose }: Props) {
  const [trpc, me] = [useTRPC(), useMe()]
  const team = useQuery(trpc.review.team.queryOptions({ dataset }))
  const sizes = useQuery(trpc.review.teamQueues.queryOptions({ dataset }, { gcTime: 0 })).data
  return (
    <Dialog title="Team" onClose={onClose}>
      {team.data ? (
        <div className="space-y-3">
          {me.hasAccount ? (
            <p>Your reviews carry your account’s name, {me.name}.</p>
          ) : (
            <NameForm reviewer={team.data.reviewer} onLeave={onLeave} />
          )}
          <PolicyForm dataset={dataset} policy={team.data.policy} onSaved={onClose} />
          <nav aria-label="Team queues" className="flex items-center gap-1.5 border-t pt-3">
            <h3 className="caption flex-1">Queues</h3>
            {teamQueueSchema.options.map((queue) => (
              <LinkButton
                key={queue}
                href={queuePath({ dataset, filter: {}, queue })}
                prefetch={false}
                onClick={onClose}
              >
                {teamQueueTitles[queue]}{' '}
                <span className="font-normal text-faint">{sizes && count(sizes[queue])}</span>
              </LinkButton>
            ))}
          </nav>
        </div>
      ) : (
        <Awaiting what="the team’s settings" query={team} />
      )}
    </Dialog>
  )
}
