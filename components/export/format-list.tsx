import { useQuery } from '@tanstack/react-query'
import type { Stage } from '@/core/release/row'
import { useTRPC } from '../shell/api'
import { Button } from '../ui/button'
import { Awaiting } from '../ui/placeholder'

export interface FormatChoice {
  format: string
  stage?: Stage
}

interface Props {
  /** A release has only training rows. */
  trainingOnly?: boolean
  disabled?: boolean
  /** The export that is being written. */
  busy?: FormatChoice
  onChoose: (choice: FormatChoice) => void
}

export function FormatList({ trainingOnly, disabled, busy, onChoose }: Props) {
  const formats = useQuery(
    useTRPC().exports.formats.queryOptions(undefined, { staleTime: Infinity }),
  )
  if (!formats.data) return <Awaiting what="formats" query={formats} />
  return (
    <ul className="divide-y">
      {formats.data
        .filter(({ trainer }) => trainer || !trainingOnly)
        .map(({ name, description, stages }) => (
          <li key={name} className="flex items-center gap-1.5 px-4 py-1.5">
            <p className="mr-1.5 min-w-0 flex-1">
              <b className="block font-medium">{name}</b>
              <span className="text-xs text-soft">{description}</span>
            </p>
            {(stages.length > 0 ? stages.toSorted().toReversed() : [undefined]).map((stage) => (
              <Button
                key={stage ?? name}
                small
                className="min-w-10"
                aria-label={`Export ${name} ${stage?.toUpperCase() ?? ''}`.trim()}
                disabled={disabled || busy !== undefined}
                busy={busy?.format === name && busy.stage === stage}
                onClick={() => onChoose({ format: name, stage })}
              >
                {stage?.toUpperCase() ?? 'Export'}
              </Button>
            ))}
          </li>
        ))}
    </ul>
  )
}
