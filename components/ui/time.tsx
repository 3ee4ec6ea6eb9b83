import { when } from './format'

export function Time({ at }: { at: string }) {
  return (
    <time dateTime={at} className="whitespace-nowrap text-soft">
      {when(at)}
    </time>
  )
}
