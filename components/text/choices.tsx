import clsx from 'clsx'
import { letterOf } from '../ui/format'
import { MathText } from './math-text'

export function Choices({ choices, marked }: { choices: string[]; marked?: string | null }) {
  if (!choices.length) return null
  return (
    <ol className="mt-1.5 flex flex-wrap gap-1.5">
      {choices.map((choice, index) => (
        <li
          key={index}
          className={clsx(
            'flex items-baseline gap-1.5 rounded-md border px-2 py-0.5',
            letterOf(index) === marked && 'border-accent bg-accent/8',
          )}
        >
          <span className="text-xs font-semibold text-faint">{letterOf(index)}</span>{' '}
          {choice !== letterOf(index) && <MathText answer>{choice}</MathText>}
        </li>
      ))}
    </ol>
  )
}
