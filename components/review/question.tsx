import clsx from 'clsx'
import { readAnswer } from '@/core/answers'
import { Choices } from '../text/choices'
import { MathText } from '../text/math-text'
import { letterOf } from '../ui/format'
import type { Sample } from './sample'

export function Question({ sample }: { sample: Sample }) {
  const { seed, evolved, attempt } = sample
  const reading = attempt?.answer ? readAnswer(attempt.answer, sample.contract) : undefined
  const lineage = sample.operator ?? sample.route ?? undefined
  return (
    <div className={clsx('grid shrink-0 gap-4', evolved && 'grid-cols-[2fr_1fr]')}>
      <section aria-label="Question" className="min-w-0 contain-paint">
        <h2 title={lineage} className="caption mb-1 truncate">
          {evolved ? 'Evolved question' : 'Question, as in the seed'}
          {lineage && <span className="font-normal"> · {lineage}</span>}
        </h2>
        <div className="overflow-x-auto overflow-y-hidden text-base whitespace-pre-line">
          <MathText>{sample.question}</MathText>
        </div>
        <Choices choices={sample.choices} marked={reading?.ok ? reading.canonical : null} />
      </section>
      {evolved && (
        <section
          aria-label="Seed"
          className="min-w-0 border-l pl-4 text-xs text-soft contain-paint"
        >
          <h2 className="caption mb-1 truncate">
            Seed
            {seed.answer !== null && (
              <span className="font-normal">
                {' · answer '}
                <MathText answer>{seed.answer}</MathText>
              </span>
            )}
          </h2>
          <div tabIndex={0} className="max-h-28 overflow-auto whitespace-pre-line">
            <MathText>{seed.question}</MathText>
            {seed.choices.map((choice, index) => (
              <span key={index} className="text-faint">
                {` (${letterOf(index)})\u00a0`}
                <MathText answer>{choice}</MathText>
              </span>
            ))}
          </div>
        </section>
      )}
    </div>
  )
}
