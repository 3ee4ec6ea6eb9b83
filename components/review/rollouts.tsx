import { Check, X } from 'lucide-react'
import { passes } from '@/core/curriculum/band'
import { MathText } from '../text/math-text'
import { Badge } from '../ui/badge'
import { percent } from '../ui/format'
import type { Sample } from './sample'

/** The student's latest draws, by answer, scored against the label. */
export function Rollouts({ sample: { rollouts, passRate, answer, contract } }: { sample: Sample }) {
  if (!rollouts) return null
  const { answers, model, simulated } = rollouts
  const tally = [...new Set(answers)]
    .map((given) => ({ given, times: answers.filter((other) => other === given).length }))
    .sort((a, b) => b.times - a.times)
  return (
    <section aria-label="Rollouts" className="flex shrink-0 items-start gap-1 border-t pt-1.5">
      <h2 className="caption w-15 shrink-0 pt-0.5">Student</h2>
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-1">
        {passRate !== null && (
          <span className="mr-1 font-medium">Pass rate {percent(passRate)}</span>
        )}
        {tally.map(({ given, times }) => {
          const passed = answer !== null && passes(given, answer, contract)
          const Icon = passed ? Check : X
          return (
            <Badge key={given} tone={passed ? 'good' : 'neutral'} className="max-w-40">
              <Icon role="img" aria-hidden={false} aria-label={passed ? 'Right' : 'Wrong'} />
              <span className="truncate">
                <MathText answer>{given || 'no answer'}</MathText>
              </span>
              <span className="font-normal">×{times}</span>
            </Badge>
          )
        })}
        <span className="text-xs text-faint">
          {answers.length} draws of {model}
          {simulated && ' (simulated)'}
        </span>
      </div>
    </section>
  )
}
