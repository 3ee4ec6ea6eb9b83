import { count } from '../ui/format'

interface Props {
  title: string
  groups: (({ reason: string } | { name: string }) & { count: number })[]
}

export function CountList({ title, groups }: Props) {
  if (groups.length === 0) return null
  return (
    <section aria-label={title}>
      <h3 className="caption mb-1">{title}</h3>
      <ul className="divide-y rounded-lg border">
        {groups.map((group, index) => (
          <li key={index} className="flex gap-3 px-3 py-1.5 wrap-anywhere">
            <b className="min-w-8 shrink-0 text-right font-semibold tabular-nums">
              {count(group.count)}
            </b>{' '}
            {'reason' in group ? group.reason : group.name}
          </li>
        ))}
      </ul>
    </section>
  )
}
