const whole = new Intl.NumberFormat('en')
const moment = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' })

export const count = (value: number): string => whole.format(value)

export const plural = (value: number, noun: string): string =>
  `${count(value)} ${noun}${value === 1 ? '' : 's'}`

export const percent = (share: number): string => `${Number((share * 100).toFixed(1))}%`

export const when = (time: string): string => moment.format(new Date(time))

export const duration = (ms: number): string =>
  ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`

export const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`

/** `needs-image` as "Needs image". */
export const words = (name: string): string =>
  (name.charAt(0).toUpperCase() + name.slice(1).replaceAll(/[-_]/g, ' ')).replace(/\bocr\b/i, 'OCR')

export const letterOf = (index: number): string => String.fromCharCode(65 + index)
