import type { ReactNode } from 'react'
import { readAnswer } from '@/core/answers'
import { doubts } from '@/core/review/review'
import { sameAnswer } from '@/core/verify/clusters'
import { StateBadge, VerdictBadge } from '../samples/standing'
import { MathText } from '../text/math-text'
import { Badge, SimulatedBadge } from '../ui/badge'
import { Notice } from '../ui/notice'
import { blindAnswerOf, type Sample } from './sample'
import { useSpotlight } from './spotlight'

/** An answer, followed by the option's text where it is a letter. */
export function AnswerText({ answer, choices }: { answer: string; choices: string[] }) {
  const option = /^[A-Z]$/.test(answer) ? choices[answer.charCodeAt(0) - 65] : undefined
  return (
    <>
      <MathText answer>{answer}</MathText>
      {option !== undefined && option !== answer && (
        <span className="font-normal text-soft">
          {' · '}
          <MathText answer>{option}</MathText>
        </span>
      )}
    </>
  )
}

function Value({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="max-w-full min-w-0">
      <dt className="caption">{label}</dt>
      <dd className="flex min-h-8 items-center">
        <span className="min-w-0">{children}</span>
      </dd>
    </div>
  )
}

function Canonical({ answer, sample }: { answer: string; sample: Sample }) {
  const reading = readAnswer(answer, sample.contract)
  return (
    <Value label={`Read as ${sample.contract.kind}`}>
      {reading.ok ? (
        <code className="source line-clamp-2 text-soft">{reading.canonical}</code>
      ) : (
        <span className="line-clamp-2 text-bad">{reading.reason}</span>
      )}
    </Value>
  )
}

function OwnAnswer({ sample }: { sample: Sample }) {
  const own = blindAnswerOf(sample)?.answer
  if (own === undefined) return null
  const shown = sample.attempt?.answer
  const agrees = own && shown && sameAnswer(own, shown, sample.contract)
  return (
    <Value label="Yours, given blind">
      <span className="text-base font-medium">
        {own === null ? 'Could not tell' : <AnswerText answer={own} choices={sample.choices} />}
      </span>{' '}
      {own && shown && (
        <Badge tone={agrees ? 'good' : 'bad'}>{agrees ? 'Agrees' : 'Differs'}</Badge>
      )}
    </Value>
  )
}

export function Answer({ sample }: { sample: Sample }) {
  const { attempt, choices, seed } = sample
  const answer = attempt?.answer ?? null
  const supplied = sample.evolved ? null : seed.answer
  return (
    <section
      aria-label="Answer"
      className="shrink-0 rounded-lg border bg-sunken px-3 py-2 contain-paint"
    >
      <div className="flex items-start gap-4">
        <dl className="flex min-w-0 flex-1 flex-wrap gap-x-7">
          <Value label="Answer">
            {answer === null ? (
              <span className="text-base text-faint">None</span>
            ) : (
              <span
                tabIndex={answer.length > 40 ? 0 : undefined}
                className={`font-semibold ${answer.length > 40 ? 'block max-h-22 overflow-auto text-base' : 'text-2xl'}`}
              >
                <AnswerText answer={answer} choices={choices} />
              </span>
            )}
          </Value>
          {answer !== null && <Canonical answer={answer} sample={sample} />}
          <OwnAnswer sample={sample} />
          {supplied !== null && (
            <Value label="Supplied with the seed">
              <span className="text-base font-medium">
                <AnswerText answer={supplied} choices={choices} />
              </span>
            </Value>
          )}
          {sample.decision === 'relabel' && sample.answer !== null && (
            <Value label="Relabelled as">
              <span className="text-base font-semibold text-accent">
                <AnswerText answer={sample.answer} choices={choices} />
              </span>
            </Value>
          )}
        </dl>
        <div className="flex max-w-[45%] flex-wrap justify-end gap-1">
          {sample.simulated && <SimulatedBadge />}
          <VerdictBadge verdict={sample.verdict} imported={attempt?.imported ?? false} />
          <StateBadge state={sample.state} overridden={sample.overridden} />
        </div>
      </div>
      {attempt?.reason && (
        <p className="mt-1">
          <MathText>{attempt.reason}</MathText>
        </p>
      )}
    </section>
  )
}

export function Doubts({ sample }: { sample: Sample }) {
  // These have notices of their own.
  const misread = useSpotlight().findings.some(({ rival }) => rival)
  const open = sample.doubts.filter(
    (doubt) => doubt !== 'reviewers-disagree' && !(doubt === 'ocr-disagrees' && misread),
  )
  if (!open.length) return null
  const missing = sample.seed.missingImages
  return (
    <Notice tone="warn">
      <b className="font-semibold">Open doubt{open.length > 1 && 's'}: </b>
      {open.map((doubt) => doubts[doubt]).join(' ')}
      {missing.length > 0 && ` Not found: ${missing.join(', ')}`}
    </Notice>
  )
}
