'use client'

import { reviewPath, samplesPath } from '../shell/paths'
import { LinkButton } from '../ui/button'
import { count, when } from '../ui/format'
import { Notice } from '../ui/notice'
import { Card, Page } from '../ui/page'
import { Awaiting } from '../ui/placeholder'
import { ProgressBar } from '../ui/progress-bar'
import { Stat, Stats } from '../ui/stat'
import { Calibration } from './calibration'
import { RunControls } from './run-controls'
import { settingsOf } from './run-facts'
import { RunRejections } from './run-rejections'
import { dollars, failuresOf, modeNames, phasesOf, RunBadges, type Run } from './run-summary'
import { useLiveRun } from './use-live-run'

function Phase({ label, done, total }: { label: string; done: number; total: number }) {
  return (
    <div>
      <p className="mb-1.5 flex justify-between">
        <span className="font-medium">{label}</span>
        <span className="text-soft tabular-nums">
          {count(done)} of {count(total)}
        </span>
      </p>
      <ProgressBar label={label} done={done} total={total} />
    </div>
  )
}

function Failures({ run }: { run: Run }) {
  if (!run.failures.length) return null
  return (
    <Card
      title="Failures"
      aside="A failure is no verdict. Mend its cause and retry, or launch a new run with another model."
      flush
    >
      <ul className="divide-y">
        {run.failures.map((failure) => (
          <li key={failure.reason} className="flex gap-3 px-4 py-2">
            <span className="min-w-8 shrink-0 font-semibold text-bad tabular-nums">
              {count(failure.count)} ×
            </span>
            <span className="wrap-anywhere">{failure.reason}</span>
          </li>
        ))}
      </ul>
    </Card>
  )
}

function Settings({ run }: { run: Run }) {
  return (
    <Card title="Settings">
      <dl className="grid grid-cols-4 gap-x-6 gap-y-3">
        {Object.entries(settingsOf(run)).map(([label, value]) => (
          <div key={label}>
            <dt className="caption">{label}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
      </dl>
    </Card>
  )
}

export function RunScreen({ id }: { id: number }) {
  const { query, connected } = useLiveRun(id)
  const run = query.data
  if (!run) return <Awaiting what="the run" query={query} />

  const { dataset, samples } = run
  const makesSamples = run.mode !== 'rollouts' && run.mode !== 'calibrate'
  const having = (verdict: keyof typeof samples) => samplesPath(dataset, { run: id, verdict })
  return (
    <Page
      title={
        <>
          Run {id} <RunBadges run={run} />
        </>
      }
      about={`${modeNames[run.mode]} · started ${when(run.createdAt)}${run.endedAt ? ` · ended ${when(run.endedAt)}` : ''}`}
      actions={
        samples.accepted + samples.rejected > 0 && (
          <LinkButton
            variant={run.endedAt ? 'primary' : 'plain'}
            href={reviewPath(dataset, { run: id })}
          >
            Review its samples
          </LinkButton>
        )
      }
    >
      {!connected && (
        <Notice tone="warn" busy>
          Live progress is cut off. Check that VeriEvol is running; this page will reconnect.
        </Notice>
      )}
      {run.state === 'paused' && <Notice tone="warn">{run.reason}</Notice>}
      <Card
        title="Progress"
        aside={
          run.state === 'running' && !run.carried
            ? 'Waiting for a worker'
            : run.cost > 0 && `${dollars(run.cost)} spent`
        }
      >
        <div className="flex flex-col gap-4">
          {phasesOf(run).map((phase) => (
            <Phase key={phase.label} {...phase} />
          ))}
          <RunControls run={run} onChange={query.refetch} />
        </div>
      </Card>
      <Stats>
        {makesSamples && (
          <>
            <Stat label="Accepted" value={samples.accepted} href={having('accepted')} />
            <Stat label="Rejected" value={samples.rejected} href={having('rejected')} />
          </>
        )}
        <Stat
          label="Failed"
          value={failuresOf(run)}
          href={samples.failed ? having('failed') : undefined}
        />
        <Stat label="Model calls" value={run.calls} />
        <Stat label="Prompt tokens" value={run.promptTokens} />
        <Stat label="Reply tokens" value={run.completionTokens} />
      </Stats>
      <Failures run={run} />
      {makesSamples && <RunRejections run={run} />}
      {run.mode === 'calibrate' && <Calibration run={run} />}
      <Settings run={run} />
    </Page>
  )
}
