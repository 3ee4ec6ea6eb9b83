import clsx from 'clsx'
import { Check as Tick, CircleHelp, Minus, X } from 'lucide-react'
import { useId } from 'react'
import {
  answerChecks,
  blocks,
  questionChecks,
  SELECTED,
  type Check,
  type CheckName,
} from '@/core/trace/checks'
import { checksOf, eventsOf } from '@/core/trace/events'
import { MathText } from '../text/math-text'
import { tones } from '../ui/badge'
import { words } from '../ui/format'
import type { Attempt } from './sample'

const looks = {
  pass: { Icon: Tick, className: tones.good, says: 'passed' },
  fail: { Icon: X, className: `${tones.bad} ring-1 ring-bad/50 ring-inset`, says: 'failed' },
  unavailable: { Icon: CircleHelp, className: tones.warn, says: 'unavailable' },
  'not-applicable': { Icon: Minus, className: tones.neutral, says: 'not applicable' },
  absent: { Icon: null, className: 'border border-dashed border-edge text-faint', says: 'absent' },
}

function Chip({ name, check, absence }: { name: CheckName; check?: Check; absence: string }) {
  const { Icon, className, says } = looks[check?.status ?? 'absent']
  const why = useId()
  return (
    <div className="group relative min-w-0">
      <button
        type="button"
        aria-label={`${words(name)}: ${says}`}
        aria-describedby={why}
        className={clsx(
          'peer flex h-6 w-full cursor-default! items-center justify-center gap-1 rounded-md px-1 text-xs font-medium',
          className,
        )}
      >
        {Icon && <Icon className="size-3 shrink-0" strokeWidth={2.5} />}
        <span className="truncate">{words(name)}</span>
        {!check && <span className="font-normal max-xl:hidden">· absent</span>}
      </button>
      {/* Plain CSS, since ten scripted tooltips would be mounted anew for every sample. */}
      <p
        id={why}
        role="tooltip"
        className="pointer-events-none absolute top-7 z-10 hidden w-max max-w-xs rounded-md bg-ink px-2 py-1 text-xs wrap-anywhere text-page group-nth-[n+4]:right-0 peer-hover:block peer-focus-visible:block"
      >
        {words(says)}. {check?.reason ?? absence}
      </p>
    </div>
  )
}

const gates = { Question: questionChecks, Answer: answerChecks }

export function Checks({ attempt }: { attempt: Attempt }) {
  const checks = new Map(checksOf(attempt.events).map((check) => [check.name, check]))
  const absence = attempt.imported ? 'The source has no such check.' : 'This check was not run.'
  const score = eventsOf(attempt.events, 'score').at(-1)
  const row =
    'grid grid-cols-[3.75rem_repeat(5,1fr)] items-center gap-1 max-xl:grid-cols-[3.75rem_repeat(4,1fr)_1.2fr]'
  const untold = [...checks.values()].filter((c) => blocks(c) && !attempt.reason.includes(c.reason))
  return (
    <section aria-label="Checks" className="shrink-0 space-y-1">
      {checks.has(SELECTED) && (
        <div className={row}>
          <h2 className="caption">Candidate</h2>
          <Chip name={SELECTED} check={checks.get(SELECTED)} absence={absence} />
          {score && (
            <p className="col-span-4 truncate pl-1 text-xs text-soft">
              Ranked {score.rank} of {score.of}, at {score.total.toFixed(2)}. {score.reason}
            </p>
          )}
        </div>
      )}
      {Object.entries(gates).map(([gate, names]) => (
        <div key={gate} className={row}>
          <h2 className="caption">{gate}</h2>
          {names.map((name) => (
            <Chip key={name} name={name} check={checks.get(name)} absence={absence} />
          ))}
        </div>
      ))}
      {untold.length > 0 && (
        <ul className="pt-0.5 pl-16 text-xs text-soft">
          {untold.map(({ name, reason }) => (
            <li key={name}>
              <b className="font-medium text-bad">{words(name)}: </b>
              <MathText>{reason}</MathText>
            </li>
          ))}
        </ul>
      )}
    </section>
  )
}
