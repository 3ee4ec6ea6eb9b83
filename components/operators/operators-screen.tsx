'use client'

import { useQuery } from '@tanstack/react-query'
import { useSearchParams } from 'next/navigation'
import { useState } from 'react'
import { contractKinds } from '@/core/answers'
import type { CustomOperator } from '@/core/evolve/custom-operator'
import {
  allOperators,
  contracts,
  operatorSources,
  routeNames,
  routes,
  skillNames,
  skills,
  type Operator,
} from '@/core/evolve/operators'
import { useTRPC } from '../shell/api'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { Field } from '../ui/field'
import { count, percent, plural, words } from '../ui/format'
import { Card, Page } from '../ui/page'
import { Awaiting } from '../ui/placeholder'
import { Table } from '../ui/table'
import { OperatorForm } from './operator-form'
import { OperatorSheet } from './operator-sheet'

const PAGE = 100

interface Facet {
  options: [value: string, label: string][]
  valuesOf(operator: Operator): readonly string[]
}

const facets: Record<string, Facet> = {
  source: {
    options: operatorSources.map((name) => [name, words(name)]),
    valuesOf: ({ source }) => [source],
  },
  route: {
    options: routeNames.map((name) => [name, routes[name].title]),
    valuesOf: ({ routes }) => routes,
  },
  skill: {
    options: skillNames.map((name) => [name, skills[name].title]),
    valuesOf: ({ skill }) => [skill],
  },
  contract: {
    options: contractKinds.map((name) => [name, contracts[name].title]),
    valuesOf: ({ contract }) => [contract],
  },
}

export function OperatorsScreen({ dataset }: { dataset: string }) {
  const [trpc, query] = [useTRPC(), useSearchParams()]
  const custom = useQuery(trpc.runs.operators.custom.queryOptions())
  const { data: yields } = useQuery(trpc.runs.operators.yields.queryOptions({ dataset }))
  /** What the form for a new operator starts from. */
  const [adding, setAdding] = useState<Partial<CustomOperator>>()
  const [shown, setShown] = useState(PAGE)
  if (!custom.data) return <Awaiting what="operators" query={custom} />

  function put(name: string, value: string) {
    const next = new URLSearchParams(query)
    if (value) next.set(name, value)
    else next.delete(name)
    history.replaceState(null, '', `?${next}`)
  }
  const search = query.get('search') ?? ''
  const all = allOperators(custom.data)
  const opened = all.find(({ id }) => id === query.get('operator'))
  function copy() {
    const original = custom.data?.find(({ name }) => name === opened?.title)
    put('operator', '')
    setAdding(original && { ...original, name: `${original.name}-copy` })
  }
  const rows = all
    .filter(({ id, title }) => `${id} ${title}`.toLowerCase().includes(search.trim().toLowerCase()))
    .filter((operator) =>
      Object.entries(facets).every(
        ([name, { valuesOf }]) => !query.get(name) || valuesOf(operator).includes(query.get(name)!),
      ),
    )
    .map((operator) => ({ ...operator, tried: 0, accepted: 0, paid: 0, ...yields?.[operator.id] }))
    .sort(
      (a, b) => Number(b.source === 'custom') - Number(a.source === 'custom') || b.tried - a.tried,
    )

  return (
    <Page
      title="Operators"
      about="Each is a visual route, a reasoning skill and an answer contract that go together. Choose a mix when you launch a run."
      actions={
        <Button variant="primary" onClick={() => setAdding({})}>
          Add your own
        </Button>
      }
    >
      <div className="grid grid-cols-5 gap-3">
        <Field label="Search">
          <input
            type="search"
            defaultValue={search}
            onChange={({ target }) => put('search', target.value)}
          />
        </Field>
        {Object.entries(facets).map(([name, { options }]) => (
          <Field key={name} label={words(name)}>
            <select
              value={query.get(name) ?? ''}
              onChange={({ target }) => put(name, target.value)}
            >
              <option value="">Any</option>
              {options.map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          </Field>
        ))}
      </div>
      <Card title={plural(rows.length, 'operator')} aside={`Yields in ${dataset}`} flush>
        <Table
          linked
          headings={['Operator', 'Tried', 'In', 'In the RL band', 'Yield']}
          rows={rows.slice(0, shown).map(({ id, title, tried, accepted, paid }) => ({
            key: id,
            cells: [
              <button
                type="button"
                className="row-link text-left"
                onClick={() => put('operator', id)}
              >
                {title} <span className="ml-1 text-xs text-faint">{id}</span>
              </button>,
              ...[count(tried), count(accepted), count(paid), percent(accepted / tried)].map(
                (figure) => tried > 0 && figure,
              ),
            ],
          }))}
        />
      </Card>
      {rows.length > shown && (
        <Button className="self-center" onClick={() => setShown(Infinity)}>
          Show all
        </Button>
      )}
      {opened && (
        <OperatorSheet
          dataset={dataset}
          operator={opened}
          onCopy={copy}
          onClose={() => put('operator', '')}
        />
      )}
      {adding && (
        <Dialog sheet title="Add an operator" onClose={() => setAdding(undefined)}>
          <OperatorForm from={adding} onAdded={() => setAdding(undefined)} />
        </Dialog>
      )}
    </Page>
  )
}
