import type { Stage } from '@/core/release/row'
import type { Summary } from '@/core/release/summary'
import { CountList } from '../export/count-list'
import { Stat, Stats } from '../ui/stat'

export function rowsFor({ stages }: Summary, stage: Stage): number {
  const { train, validation } = stages[stage].rows
  return train + validation
}

export function Totals({ summary }: { summary: Summary }) {
  return (
    <Stats>
      <Stat label="Rows" value={summary.rows} />
      <Stat label="For SFT" value={rowsFor(summary, 'sft')} />
      <Stat label="For RL" value={rowsFor(summary, 'rl')} />
      <Stat label="Reviewed" value={summary.reviewed} />
      {summary.pointers > 0 && <Stat label="Pointers" value={summary.pointers} />}
    </Stats>
  )
}

export function Omissions({ summary: { leftOut, stages } }: { summary: Summary }) {
  if (leftOut.length + stages.sft.unfit.length + stages.rl.unfit.length === 0)
    return <p className="text-soft">No sample is left out.</p>
  return (
    <>
      <CountList title="Left out" groups={leftOut} />
      <CountList title="In RL only" groups={stages.sft.unfit} />
      <CountList title="In SFT only" groups={stages.rl.unfit} />
    </>
  )
}
