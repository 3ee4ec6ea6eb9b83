import Link from 'next/link'
import { runPath } from '../../shell/paths'
import { plural } from '../../ui/format'
import { Notice } from '../../ui/notice'
import { RunSamples } from '../run-samples'
import { RunBadges } from '../run-summary'
import { useLiveRun } from '../use-live-run'

/** A preview is a small run like any other, so what it makes is kept and never bought again. */
export function Preview({ id }: { id: number }) {
  const run = useLiveRun(id).query.data
  if (!run) return null
  const trouble = run.reason ?? run.failures[0]?.reason
  return (
    <section aria-label="Preview" className="overflow-hidden rounded-lg border">
      <p className="flex items-center gap-2 px-4 py-2 text-soft">
        <Link href={runPath(run.dataset, id)} className="link font-semibold">
          Preview: run {id}
        </Link>
        <RunBadges run={run} />
        {plural(run.calls, 'call')}. Its samples are kept.
      </p>
      {trouble && <Notice tone="warn">{trouble}</Notice>}
      <RunSamples run={run} />
    </section>
  )
}
