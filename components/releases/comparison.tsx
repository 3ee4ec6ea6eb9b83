import { useQuery } from '@tanstack/react-query'
import Link from 'next/link'
import { useSearchParams } from 'next/navigation'
import { changesLine, detailOf, type ChangeKind } from '@/core/release/diff'
import { policyLines } from '@/core/release/policy'
import type { ReleaseRecord } from '@/core/release/release'
import { useTRPC } from '../shell/api'
import { releasePath, reviewPath } from '../shell/paths'
import { Badge, type Tone } from '../ui/badge'
import { count, words } from '../ui/format'
import { Card } from '../ui/page'
import { Awaiting } from '../ui/placeholder'

const tones: Partial<Record<ChangeKind, Tone>> = {
  added: 'good',
  removed: 'bad',
  relabelled: 'warn',
}

interface Pair {
  dataset: string
  from: ReleaseRecord
  to: ReleaseRecord
}

function Changes({ dataset, from, to }: Pair) {
  const diff = useQuery(
    useTRPC().releases.compare.queryOptions(
      { dataset, from: from.name, to: to.name },
      { staleTime: Infinity },
    ),
  )
  if (!diff.data) return <Awaiting what="changes" query={diff} />
  const { counts, changes } = diff.data
  const [before, after] = [policyLines(from.policy), policyLines(to.policy)]
  const rules = [
    ...before.filter((line) => !after.includes(line)).map((line) => `In ${from.name}: ${line}`),
    ...after.filter((line) => !before.includes(line)).map((line) => `In ${to.name}: ${line}`),
  ]
  const unlisted =
    counts.added + counts.removed + counts.relabelled + counts.changed - changes.length
  return (
    <>
      <div className="px-4 py-2.5">
        <p className="font-medium">
          From {from.name} to {to.name}: {changesLine(counts)}
        </p>
        {rules.map((rule) => (
          <p key={rule} className="text-soft">
            {rule}
          </p>
        ))}
      </div>
      {changes.length > 0 && (
        <div className="max-h-96 overflow-y-auto border-t">
          <table className="data-table table-fixed">
            <thead>
              <tr>
                <th className="w-28">Change</th>
                <th className="w-48">Seed</th>
                <th>Question</th>
                <th className="w-56">Label, or what differs</th>
              </tr>
            </thead>
            <tbody>
              {changes.map((change) => (
                <tr key={change.sampleId}>
                  <td>
                    <Badge tone={tones[change.kind]}>{words(change.kind)}</Badge>
                  </td>
                  <td className="truncate">
                    <Link
                      href={reviewPath(dataset, {}, change.sampleId)}
                      prefetch={false}
                      className="link"
                    >
                      {change.sourceId}
                    </Link>
                  </td>
                  <td className="truncate text-soft" title={change.question}>
                    {change.question}
                  </td>
                  <td className="wrap-anywhere">{detailOf(change)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {unlisted > 0 && <p className="border-t px-4 py-2 text-soft">and {count(unlisted)} more</p>}
    </>
  )
}

interface Props {
  dataset: string
  release: ReleaseRecord
  others: ReleaseRecord[]
}

/** Always from the older release to the newer. */
export function Comparison({ dataset, release, others }: Props) {
  const wanted = useSearchParams().get('against') ?? release.since?.name
  const other = others.find(({ name }) => name === wanted) ?? others.at(-1)
  if (!other) return null
  const [from, to] = other.createdAt <= release.createdAt ? [other, release] : [release, other]
  const picker = (
    <label className="flex items-center gap-2 p-1">
      Compare with
      <select
        className="control min-h-7 w-40 text-ink"
        value={other.name}
        onChange={({ target }) =>
          history.replaceState(null, '', releasePath(dataset, release.name, target.value))
        }
      >
        {others.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  )
  return (
    <Card title="Changes" aside={picker} flush>
      <Changes dataset={dataset} from={from} to={to} />
    </Card>
  )
}
