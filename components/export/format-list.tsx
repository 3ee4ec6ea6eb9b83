import { useQuery } from '@tanstack/react-query'
import { useTRPC } from '../shell/api'
import { Button } from '../ui/button'
import { Awaiting } from '../ui/placeholder'

export interface FormatChoice {
  format: string
}

interface Props {
  disabled?: boolean
  /** The export that is being written. */
  busy?: FormatChoice
  onChoose: (choice: FormatChoice) => void
}

export function FormatList({ disabled, busy, onChoose }: Props) {
  const formats = useQuery(
    useTRPC().exports.formats.queryOptions(undefined, { staleTime: Infinity }),
  )
  if (!formats.data) return <Awaiting what="formats" query={formats} />
  return (
    <ul className="divide-y">
      {formats.data.map(({ name, description }) => (
        <li key={name} className="flex items-center gap-3 px-4 py-1.5">
          <p className="min-w-0 flex-1">
            <b className="block font-medium">{name}</b>
            <span className="text-xs text-soft">{description}</span>
          </p>
          <Button
            small
            aria-label={`Export ${name}`}
            disabled={disabled || busy !== undefined}
            busy={busy?.format === name}
            onClick={() => onChoose({ format: name })}
          >
            Export
          </Button>
        </li>
      ))}
    </ul>
  )
}
