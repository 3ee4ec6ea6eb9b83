import { useState } from 'react'
import { among, facetLists, type Facet, type Policy } from '@/core/release/policy'
import type { Counts } from '@/core/release/summary'
import { count, words } from '../ui/format'

interface Props {
  facet: Facet
  names: Counts
  policy: Policy
  onChange: (change: Partial<Policy>) => void
}

/** For each source, licence or topic: keep it, leave it out, or keep its images back. */
export function FacetRules({ facet, names, policy, onChange }: Props) {
  const lists = facetLists[facet]
  const ruled = lists.flatMap((list) => policy[list])
  const [startsOpen] = useState(ruled.length > 0)
  const listOf = (name: string) => lists.find((list) => among(policy[list])(name)) ?? ''
  function move(name: string, target: string) {
    const others = (list: (typeof lists)[number]) =>
      policy[list].filter((one) => !among([name])(one))
    onChange(
      Object.fromEntries(
        lists.map((list) => [list, [...others(list), ...(list === target ? [name] : [])]]),
      ),
    )
  }
  return (
    <details className="rounded-lg border" open={startsOpen}>
      <summary className="px-3 py-1.5 font-medium">
        {words(facet)}s{' '}
        <span className="font-normal text-soft">
          {count(names.length)}
          {ruled.length > 0 && `, ${count(ruled.length)} with a rule`}
        </span>
      </summary>
      <ul className="max-h-56 divide-y overflow-y-auto border-t">
        {names.map(({ name, count: samples }) => (
          <li key={name} className="flex items-center gap-3 px-3 py-1">
            <span className="min-w-0 flex-1 truncate" title={name}>
              {name}
            </span>
            <span className="text-soft tabular-nums">{count(samples)}</span>
            <select
              aria-label={`${words(facet)} ${name}`}
              className="control min-h-7 w-44"
              value={listOf(name)}
              onChange={(event) => move(name, event.target.value)}
            >
              <option value="">Keep</option>
              {lists.map((list, at) => (
                <option key={list} value={list}>
                  {at === 0 ? 'Leave out' : 'Images as pointers'}
                </option>
              ))}
            </select>
          </li>
        ))}
      </ul>
    </details>
  )
}
