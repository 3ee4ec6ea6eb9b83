import { useQuery } from '@tanstack/react-query'
import clsx from 'clsx'
import { stateSchema, verdictSchema } from '@/core/review/review'
import { checkNameSchema } from '@/core/trace/checks'
import { useTRPC } from '../shell/api'
import { samplesPath } from '../shell/paths'
import { Button } from '../ui/button'
import { words } from '../ui/format'
import { filterQuery, readFilter, stages, type SampleFilter } from './sample-filter'

type Option = [value: string, label: string]

const named = (values: readonly string[]) => values.map((value): Option => [value, words(value)])

export function FilterBar({ dataset, filter }: { dataset: string; filter: SampleFilter }) {
  const { data } = useQuery(useTRPC().samples.facets.queryOptions({ dataset }))
  const query = filterQuery(filter)
  const show = (next: SampleFilter) => history.pushState(null, '', samplesPath(dataset, next))

  const menus: [keyof SampleFilter, string, Option[]][] = [
    ['verdict', 'Verdict', named(verdictSchema.options)],
    ['state', 'State', named(stateSchema.options)],
    ['check', 'Failed check', named(checkNameSchema.options)],
    ['operator', 'Operator', data?.operators.map((name) => [name, name]) ?? []],
    ['run', 'Run', data?.runs.map(({ id, mode }) => [`${id}`, `${id} (${mode})`]) ?? []],
    ['reviewed', 'Reviewed', named(['yes', 'no'])],
    ['stage', 'Stage', Object.entries(stages)],
  ]
  return (
    <div className="flex flex-1 flex-wrap items-center gap-1.5">
      {menus.map(([name, label, options]) => {
        const value = query.get(name) ?? ''
        const listed = !value || options.some(([option]) => option === value)
        return (
          <select
            key={name}
            aria-label={label}
            value={value}
            onChange={(event) => {
              const next = new URLSearchParams(query)
              next.set(name, event.target.value)
              show(readFilter(next))
            }}
            className={clsx(
              'h-7 max-w-52 truncate rounded-md border bg-raised px-1.5 field-sizing-content',
              value ? 'border-accent font-medium text-accent' : 'border-edge text-soft',
            )}
          >
            <option value="">{label}</option>
            {[...options, ...(listed ? [] : [[value, value]])].map(([option, text]) => (
              <option key={option} value={option}>
                {label}: {text}
              </option>
            ))}
          </select>
        )
      })}
      {String(query) && (
        <Button small variant="quiet" onClick={() => show({})}>
          Clear
        </Button>
      )}
    </div>
  )
}
