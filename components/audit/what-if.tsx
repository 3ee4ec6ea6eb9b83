import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useSearchParams } from 'next/navigation'
import { useState } from 'react'
import { gateSchema, type Gate } from '@/core/audit/gate'
import { describeError } from '@/core/audit/what-if'
import { useTRPC } from '../shell/api'
import { auditPath, releasesPath, samplesPath } from '../shell/paths'
import { LinkButton } from '../ui/button'
import { count, words } from '../ui/format'
import { Notice } from '../ui/notice'
import { Card } from '../ui/page'
import { Percent } from '../ui/percent'
import { Awaiting } from '../ui/placeholder'
import { Stat, Stats } from '../ui/stat'
import { Tick } from '../ui/tick'
import { CountLink } from './count-link'
import { gateQuery, readGate } from './gate-address'
import { Table } from '../ui/table'

const withShare = (part: number, whole: number) =>
  `${count(part)} (${Math.round((100 * part) / (whole || 1))}%)`

export function WhatIf({ dataset }: { dataset: string }) {
  const query = useSearchParams()
  const [gate, setGate] = useState(() => readGate(query) ?? gateSchema.parse({}))
  const trial = useQuery(
    useTRPC().audits.whatIf.queryOptions({ dataset, gate }, { placeholderData: keepPreviousData }),
  )
  if (!trial.data) return <Awaiting what="the samples, which is slow only once" query={trial} />

  function change(changed: Partial<Gate>) {
    const next = { ...gate, ...changed }
    setGate(next)
    history.replaceState(null, '', auditPath(dataset, { view: 'what-if', ...gateQuery(next) }))
  }
  const { total, before, after, gained, lost, unknown, error, topics, checks } = trial.data
  const flips = { 'Newly accepted': gained, 'Newly rejected': lost, Unknown: unknown }
  return (
    <>
      <div className="flex items-end gap-3">
        <Percent
          label="Solver confidence, %"
          share={gate.solverConfidence}
          onChange={(share) => change({ solverConfidence: +share.toFixed(6) })}
        />
        <Percent
          label="Verifier confidence, %"
          share={gate.verifierConfidence}
          onChange={(share) => change({ verifierConfidence: +share.toFixed(6) })}
        />
        <LinkButton
          className="ml-auto"
          href={`${releasesPath(dataset)}?${new URLSearchParams(gateQuery(gate))}`}
        >
          Use as a release policy
        </LinkButton>
      </div>
      <Stats>
        <Stat label="With a verdict" value={total} />
        <Stat label="Accepted now" value={before} />
        <Stat label="Would be accepted" value={after} />
        {Object.entries(flips).map(([label, { count, ids }]) => (
          <Stat
            key={label}
            label={label}
            value={count}
            href={count ? samplesPath(dataset, { ids }) : undefined}
          />
        ))}
      </Stats>
      <Notice tone="neutral" busy={trial.isFetching}>
        {describeError(error)}
      </Notice>
      <div className="grid items-start gap-4 md:grid-cols-2">
        <Card title="Checks" aside="Unknown: it alone fails, and another stage never ran" flush>
          <Table
            headings={['Check', 'Fails', 'Alone rejects', 'Unknown']}
            rows={checks.map(({ check, fails, alone, unknown }) => [
              <Tick
                key="on"
                checked={!gate.off.includes(check)}
                onChange={({ target: { checked } }) =>
                  change({
                    off: checked ? gate.off.filter((o) => o !== check) : [...gate.off, check],
                  })
                }
              >
                {words(check)}
              </Tick>,
              count(fails),
              <CountLink
                key="alone"
                value={alone.count}
                href={samplesPath(dataset, { ids: alone.ids })}
              />,
              count(unknown),
            ])}
          />
        </Card>
        <Card title="Topic mix" aside="Of the accepted samples" flush>
          <Table
            headings={['Topic', 'Now', 'Would be']}
            rows={topics.map((row) => [
              row.topic,
              withShare(row.before, before),
              withShare(row.after, after),
            ])}
          />
        </Card>
      </div>
    </>
  )
}
