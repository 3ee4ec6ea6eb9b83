import clsx from 'clsx'
import { Check as Tick, CircleHelp, Minus, X } from 'lucide-react'
import { Tooltip } from 'radix-ui'
import {
  answerChecks,
  blocks,
  questionChecks,
  type Check,
  type CheckName,
} from '@/core/trace/checks'
import { checksOf } from '@/core/trace/events'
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
  return (
    <Tooltip.Root>
      <Tooltip.Trigger
        aria-label={`${words(name)}: ${says}`}
        className={clsx(
          'flex h-6 min-w-0 cursor-default! items-center justify-center gap-1 rounded-md px-1 text-xs font-medium',
          className,
        )}
      >
        {Icon && <Icon className="size-3 shrink-0" strokeWidth={2.5} />}
        <span className="truncate">{words(name)}</span>
        {!check && <span className="font-normal max-xl:hidden">· absent</span>}
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content
          sideOffset={4}
          className="z-50 max-w-xs rounded-md bg-ink px-2 py-1 text-xs wrap-anywhere text-page"
        >
          {words(says)}. {check?.reason ?? absence}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  )
}

const gates = { Question: questionChecks, Answer: answerChecks }

export function Checks({ attempt }: { attempt: Attempt }) {
  const checks = new Map(checksOf(attempt.events).map((check) => [check.name, check]))
  const absence = attempt.imported ? 'The source has no such check.' : 'This check was not run.'
  const untold = [...checks.values()].filter((c) => blocks(c) && !attempt.reason.includes(c.reason))
  return (
    <section aria-label="Checks" className="shrink-0 space-y-1">
      {Object.entries(gates).map(([gate, names]) => (
        <div key={gate} className="grid grid-cols-[3.75rem_repeat(5,1fr)] items-center gap-1">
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
