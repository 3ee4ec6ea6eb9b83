import { operatorPrompt } from '@/core/evolve/operator-prompt'
import type { Operator } from '@/core/evolve/operators'
import { Source } from '../trace/parts'

export function OperatorPrompt({ operator }: { operator: Operator }) {
  const prompt = operatorPrompt(operator)
  return (
    <div className="space-y-2">
      <h3 className="caption">Sent with the images, the seed and the router’s sketch</h3>
      <Source>{prompt.operator}</Source>
      <h3 className="caption">System prompt, the same for every operator</h3>
      <Source>{prompt.system}</Source>
    </div>
  )
}
