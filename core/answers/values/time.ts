import type { Time } from './value'

const TIME = /^(\d{1,2})(?: ?: ?([0-5]\d)(?::([0-5]\d))?)? ?(?:([ap])\.? ?m\.?|(o'clock))?$/i

/** Reads `15:30`, `3:30 p.m.`, `3 pm` and `3 o'clock`. */
export function parseTime(text: string): Time | null {
  if (/^noon$/i.test(text)) return { type: 'time', hour: 12, minute: 0, half: 'pm' }
  const [, hour, minute, second, half, oclock] = TIME.exec(text) ?? []
  if (!(minute ?? half ?? oclock) || Number(hour) > (half ? 12 : 24)) return null
  return {
    type: 'time',
    hour: Number(hour),
    minute: Number(minute ?? 0),
    second: second ? Number(second) : undefined,
    half: half ? (half.toLowerCase() === 'a' ? 'am' : 'pm') : undefined,
  }
}

const hourOfDay = ({ hour, half }: Time) => (half ? (hour % 12) + (half === 'pm' ? 12 : 0) : hour)

/** A missing "pm" is forgiven as a missing unit is. */
export function isSameTime(a: Time, b: Time): boolean {
  if (a.minute !== b.minute || (a.second ?? 0) !== (b.second ?? 0)) return false
  return hourOfDay(a) === hourOfDay(b) || (!(a.half && b.half) && a.hour === b.hour)
}

export function printTime({ hour, minute, second, half }: Time): string {
  const rest = [minute, second].flatMap((part) =>
    part === undefined ? [] : `${part}`.padStart(2, '0'),
  )
  return [hour, ...rest].join(':') + (half ? ` ${half}` : '')
}
