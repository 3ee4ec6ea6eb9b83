import { useState } from 'react'
import { WordDiff } from '../../text/word-diff'
import { Button } from '../../ui/button'
import { Dialog } from '../../ui/dialog'
import { letterOf } from '../../ui/format'
import { Empty } from '../../ui/placeholder'
import type { Sample } from '../sample'
import { useKeys } from '../use-keys'
import { AttemptTable } from './attempt-table'

const textOf = ({ question, choices }: { question: string; choices: string[] }) =>
  [question, ...choices.map((choice, index) => `(${letterOf(index)}) ${choice}`)].join('\n')

interface Props {
  sample: Sample
  /** The attempt to set beside the one on screen. Without one, the last of the others. */
  attemptId?: number
  onClose: () => void
}

export function DiffSheet({ sample, attemptId, onClose }: Props) {
  const { parent, seed, attempts } = sample
  const [chosen, choose] = useState(attemptId)
  const shown = attempts.find(({ id }) => id === sample.attempt?.id)
  const others = attempts.filter((attempt) => attempt !== shown)
  const other = others.find(({ id }) => id === chosen) ?? others.at(-1)
  useKeys({ d: onClose }, { inDialog: true })
  return (
    <Dialog sheet title="Diff" onClose={onClose}>
      <div className="space-y-5">
        {sample.evolved && (
          <section aria-label="Change of question">
            <div className="caption mb-1 grid grid-cols-2 gap-4">
              <h3>{parent ? `Its parent, sample ${parent.id}` : 'The seed'}</h3>
              <h3>This sample</h3>
            </div>
            <WordDiff before={textOf(parent ?? seed)} after={textOf(sample)} />
          </section>
        )}
        {others.length > 1 && (
          <div className="flex flex-wrap items-center gap-1.5">
            <span className="caption">Compare with</span>
            {others.map((attempt) => (
              <Button
                key={attempt.id}
                small
                variant={attempt === other ? 'primary' : 'plain'}
                aria-pressed={attempt === other}
                onClick={() => choose(attempt.id)}
              >
                Attempt {attempts.indexOf(attempt) + 1}
              </Button>
            ))}
          </div>
        )}
        {shown && other && (
          <AttemptTable sample={sample} pair={attempts.filter((a) => a === shown || a === other)} />
        )}
        {!sample.evolved && !other && (
          <Empty title="Nothing to compare">
            This sample asks its seed’s own question and has one attempt. Press R for another.
          </Empty>
        )}
      </div>
    </Dialog>
  )
}
