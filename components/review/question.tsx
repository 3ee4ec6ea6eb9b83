import clsx from 'clsx'
import { readAnswer } from '@/core/answers'
import { Choices } from '../text/choices'
import { MathText } from '../text/math-text'
import type { Sample } from './sample'

export function Question({ sample }: { sample: Sample }) {
  const { seed, evolved, attempt } = sample
  const reading = attempt?.answer ? readAnswer(attempt.answer, sample.contract) : undefined
  const lineage = [sample.route, sample.operator].filter(Boolean).join(' · ')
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
        <section aria-label="Seed" className="min-w-0 border-l pl-4 text-soft contain-paint">
          <h2 className="caption mb-1">Seed</h2>
          <div className="max-h-36 overflow-auto whitespace-pre-line">
            <MathText>{seed.question}</MathText>
            <Choices choices={seed.choices} />
          </div>
          {seed.answer !== null && (
            <p className="mt-1">
              <span className="text-faint">Its answer </span>
              <MathText answer>{seed.answer}</MathText>
            </p>
          )}
        </section>
      )}
    </div>
  )
}
