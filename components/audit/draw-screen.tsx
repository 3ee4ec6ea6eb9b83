'use client'

import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { useTRPC, type Outputs } from '../shell/api'
import { auditPath, releasePath, reviewPath } from '../shell/paths'
import { Button, LinkButton } from '../ui/button'
import { Confirm } from '../ui/confirm'
import { count, plural } from '../ui/format'
import { Notice } from '../ui/notice'
import { Page } from '../ui/page'
import { Awaiting } from '../ui/placeholder'
import { Stat, Stats } from '../ui/stat'
import { Tick } from '../ui/tick'
import { Certificate } from './certificate'
import { DrawnRow } from './drawn-row'
import { Losses } from './losses'

type Progress = Outputs['audits']['progress']

function Ending({ audit, counts, onDone }: Progress & { onDone: () => unknown }) {
  const [asked, ask] = useState<'closed' | 'abandoned' | null>(null)
  const ending = useMutation(useTRPC().audits.end.mutationOptions({ onSuccess: onDone }))
  const end = (how: 'closed' | 'abandoned') => ending.mutate({ auditId: audit.id, how })
  const left = counts.unanswered + counts.disputed
  const counted = audit.of === 'release' ? 'counted as wrong' : 'left in doubt'
  return (
    <>
      {ending.error && <Notice tone="bad">{ending.error.message}</Notice>}
      <Button variant="quiet" onClick={() => ask('abandoned')}>
        Abandon
      </Button>
      <Button
        variant={left ? 'plain' : 'primary'}
        busy={ending.isPending}
        onClick={() => (left ? ask('closed') : end('closed'))}
      >
        Close the audit
      </Button>
      {asked && (
        <Confirm
          title="End this audit for good?"
          action={asked === 'closed' ? 'Close it' : 'Abandon it'}
          onConfirm={() => end(asked)}
          onClose={() => ask(null)}
        >
          {asked === 'closed'
            ? `${plural(left, 'unsettled row')} will be ${counted}.`
            : 'It stays on the record, and any risk that it took stays spent.'}
        </Confirm>
      )}
    </>
  )
}

export function DrawScreen({ dataset, auditId }: { dataset: string; auditId: number }) {
  const [task, setTask] = useState<'answer' | 'rule'>('answer')
  const progress = useQuery(
    useTRPC().audits.progress.queryOptions(
      { dataset, auditId, task },
      // The row must not change under an answer that is being typed.
      { gcTime: 0, refetchOnWindowFocus: false, placeholderData: keepPreviousData },
    ),
  )
  if (!progress.data) return <Awaiting what="the audit" query={progress} />
  const { audit, counts, item, wrongSamples, losses } = progress.data
  const reload = () => progress.refetch()
  return (
    <Page
      title={`Audit ${auditId} of ${audit.of === 'release' ? audit.release : 'the rejects'}`}
      about={`${count(audit.size)} of ${plural(audit.population, 'row')}, drawn with seed ${audit.seed}`}
      actions={
        <>
          {audit.of === 'release' && audit.end && (
            <LinkButton href={releasePath(dataset, audit.release)}>Open the release</LinkButton>
          )}
          <LinkButton href={auditPath(dataset)}>All audits</LinkButton>
          {!audit.end && <Ending {...progress.data} onDone={reload} />}
        </>
      }
    >
      <Stats>
        <Stat label={audit.end ? 'Not answered' : 'To answer'} value={counts.unanswered} />
        <Stat label={audit.end ? 'Not ruled on' : 'To adjudicate'} value={counts.disputed} />
        <Stat label="Right" value={counts.right} />
        <Stat
          label="Wrong"
          value={counts.wrong}
          href={counts.wrong ? reviewPath(dataset, { ids: wrongSamples }) : undefined}
        />
      </Stats>
      {audit.of === 'rejects' && audit.end && (
        <p className="text-soft">
          {audit.end.by} {audit.end.how} this audit. A right answer here is one that the gate was
          wrong to reject, unless its question is bad.
        </p>
      )}
      {progress.error && <Notice tone="bad">{progress.error.message}</Notice>}
      {item && (
        <DrawnRow
          key={`${item.position}/${!item.dispute}`}
          auditId={auditId}
          item={item}
          onDone={reload}
        />
      )}
      {item && counts.unanswered > 0 && counts.disputed > 0 && (
        <Tick
          checked={task === 'rule'}
          onChange={({ target }) => setTask(target.checked ? 'rule' : 'answer')}
        >
          Adjudicate first
        </Tick>
      )}
      {!item && !audit.end && (
        <Notice tone="good">
          {counts.disputed > 0
            ? 'This dataset is reviewed blind, so an admin rules on the disputed rows.'
            : 'Every row is settled. Close the audit to record its result.'}
        </Notice>
      )}
      {audit.of === 'rejects' ? (
        <Losses losses={losses} disputed={counts.disputed} />
      ) : (
        audit.end && <Certificate audit={audit} />
      )}
    </Page>
  )
}
