import { useMutation, useQuery } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import type { SubmitEvent } from 'react'
import { MAX_DRAW } from '@/core/audit/bound'
import { useTRPC } from '../shell/api'
import { drawPath, releasesPath } from '../shell/paths'
import { Only } from '../shell/only'
import { Button, LinkButton } from '../ui/button'
import { Field, numberIn } from '../ui/field'
import { Notice } from '../ui/notice'
import { Card } from '../ui/page'
import { Awaiting, Empty } from '../ui/placeholder'
import { AuditList } from './audit-list'
import { PlanForm } from './plan-form'

function RejectsForm({ dataset }: { dataset: string }) {
  const router = useRouter()
  const drawing = useMutation(
    useTRPC().audits.drawRejects.mutationOptions({
      onSuccess: ({ id }) => router.push(drawPath(dataset, id)),
    }),
  )
  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault()
    drawing.mutate({ dataset, size: numberIn(event.currentTarget, 'size')! })
  }
  return (
    <form onSubmit={submit} className="flex flex-col gap-3">
      <p className="text-soft">
        Answer a random draw of rejects blind, to estimate the right answers that each check throws
        away.
      </p>
      <div className="flex items-end gap-3">
        <Field label="Rejects to draw">
          <input name="size" type="number" required min={1} max={MAX_DRAW} defaultValue={100} />
        </Field>
        <Button type="submit" busy={drawing.isPending || drawing.isSuccess}>
          Draw rejects
        </Button>
      </div>
      {drawing.error && <Notice tone="bad">{drawing.error.message}</Notice>}
    </form>
  )
}

export function Certificates({ dataset }: { dataset: string }) {
  const trpc = useTRPC()
  const audits = useQuery(trpc.audits.list.queryOptions({ dataset }))
  const releases = useQuery(trpc.releases.list.queryOptions({ dataset }))
  if (!audits.data) return <Awaiting what="audits" query={audits} />
  if (!releases.data) return <Awaiting what="releases" query={releases} />
  const names = releases.data.map(({ name }) => name)
  return (
    <>
      {audits.data.length > 0 && (
        <Card title="On record" aside="No audit can be deleted" flush>
          <AuditList dataset={dataset} audits={audits.data} />
        </Card>
      )}
      <div className="grid items-start gap-4 md:grid-cols-[2fr_1fr]">
        <Card title="Certify a release">
          {names.length > 0 ? (
            <Only by="admin">
              <PlanForm key={names[0]} dataset={dataset} releases={names} />
            </Only>
          ) : (
            <Empty
              title="No release yet"
              action={<LinkButton href={releasesPath(dataset)}>Freeze a release</LinkButton>}
            >
              A certificate is for rows that can no longer change.
            </Empty>
          )}
        </Card>
        <Card title="Audit the rejects">
          <Only by="admin">
            <RejectsForm dataset={dataset} />
          </Only>
        </Card>
      </div>
    </>
  )
}
