import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { Snowflake } from 'lucide-react'
import { useRouter, useSearchParams } from 'next/navigation'
import { useState, type SubmitEvent } from 'react'
import { policySchema, type Policy } from '@/core/release/policy'
import { readGate } from '../audit/gate-address'
import { useUnsaved } from '../export/use-unsaved'
import { useTRPC } from '../shell/api'
import { releasePath } from '../shell/paths'
import { Button } from '../ui/button'
import { Field, textIn } from '../ui/field'
import { Notice } from '../ui/notice'
import { Awaiting, Loading } from '../ui/placeholder'
import { Omissions, Totals } from './contents'
import { PolicyFields } from './policy-fields'
import { usePreview } from './use-preview'

function Preview({ preview }: { preview: ReturnType<typeof usePreview> }) {
  const { data, error, isFetching } = preview
  return (
    <section aria-label="Preview" aria-busy={isFetching} className="flex min-w-0 flex-col gap-3">
      <h3 className="caption -mb-2">{isFetching && data ? 'Counting again…' : 'It would hold'}</h3>
      {error ? (
        <Notice tone="bad">{error.message}</Notice>
      ) : data ? (
        <>
          <Totals summary={data} />
          <Omissions summary={data} />
        </>
      ) : (
        <Loading what="the preview" />
      )}
    </section>
  )
}

/** It starts from the last release's policy, so that a filter is not forgotten. */
export function FreezeForm({ dataset, last }: { dataset: string; last?: Policy }) {
  const trpc = useTRPC()
  const router = useRouter()
  const queries = useQueryClient()
  const gate = readGate(useSearchParams())
  const [policy, setPolicy] = useState(() => policySchema.parse({ ...last, ...(gate && { gate }) }))
  const choices = useQuery(trpc.releases.choices.queryOptions({ dataset }))
  const preview = usePreview(dataset, policy)
  const unsaved = useUnsaved(dataset)
  const freezing = useMutation(
    trpc.releases.freeze.mutationOptions({
      async onSuccess({ name }) {
        await queries.invalidateQueries(trpc.releases.list.queryFilter({ dataset }))
        router.push(releasePath(dataset, name))
      },
    }),
  )
  if (!choices.data) return <Awaiting what="sources and licences" query={choices} />

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault()
    freezing.mutate({
      dataset,
      policy,
      name: textIn(event.currentTarget, 'name').trim() || undefined,
    })
  }
  const isEmpty = preview.data?.rows === 0 && !preview.isFetching
  return (
    <form onSubmit={submit} className="grid gap-6 md:grid-cols-2">
      <div className="flex min-w-0 flex-col gap-3">
        <PolicyFields
          policy={policy}
          choices={choices.data}
          onChange={(change) => setPolicy({ ...policy, ...change })}
        />
        <div className="flex items-end gap-3 border-t pt-3">
          <div className="flex-1">
            <Field label="Name">
              <input name="name" placeholder="v1, v2 and so on" autoComplete="off" />
            </Field>
          </div>
          <Button
            type="submit"
            variant="primary"
            disabled={unsaved || isEmpty}
            busy={freezing.isPending || freezing.isSuccess}
          >
            <Snowflake /> Freeze
          </Button>
        </div>
        {isEmpty && (
          <Notice tone="neutral">
            There is nothing to freeze. Verify or review samples, or loosen the policy.
          </Notice>
        )}
        {unsaved && (
          <Notice tone="warn">
            A release would miss the verdicts that are not saved. See the top of the page.
          </Notice>
        )}
        {freezing.error && <Notice tone="bad">{freezing.error.message}</Notice>}
      </div>
      <Preview preview={preview} />
    </form>
  )
}
