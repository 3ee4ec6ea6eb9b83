import { count } from '../ui/format'

export function LeftOut({ groups }: { groups: { reason: string; count: number }[] }) {
  if (groups.length === 0) return null
  return (
    <section aria-label="Left out">
      <h3 className="caption mb-1">Left out</h3>
      <ul className="divide-y rounded-lg border">
        {groups.map((group) => (
          <li key={group.reason} className="flex gap-3 px-3 py-1.5">
            <b className="min-w-8 shrink-0 text-right font-semibold tabular-nums">
              {count(group.count)}
            </b>{' '}
            {group.reason}
          </li>
        ))}
      </ul>
    </section>
  )
}
