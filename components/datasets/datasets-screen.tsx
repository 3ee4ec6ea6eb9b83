'use client'

import { useQuery } from '@tanstack/react-query'
import Link from 'next/link'
import { useSearchParams } from 'next/navigation'
import { useTRPC, type Outputs } from '../shell/api'
import { datasetPath } from '../shell/paths'
import { SimulatedBadge } from '../ui/badge'
import { count, when, words } from '../ui/format'
import { Card, Page } from '../ui/page'
import { Thumbnail } from '../ui/picture'
import { Awaiting, Empty } from '../ui/placeholder'
import { Importer } from './importer'

const figures = ['seeds', 'samples', 'in', 'held', 'reviewed'] as const

function DatasetRow({ dataset }: { dataset: Outputs['datasets']['list'][number] }) {
  return (
    <tr className="relative hover:bg-sunken">
      <td>
        <div className="flex items-center gap-3">
          <Thumbnail hash={dataset.cover} width={160} className="h-9 w-12" />
          <Link
            href={datasetPath(dataset.name)}
            className="font-medium wrap-anywhere after:absolute after:inset-0"
          >
            {dataset.name}
          </Link>
          {dataset.simulated > 0 && <SimulatedBadge />}
        </div>
      </td>
      {figures.map((figure) => (
        <td key={figure} className="text-right tabular-nums">
          {count(dataset[figure])}
        </td>
      ))}
      <td className="text-right whitespace-nowrap text-soft">{when(dataset.createdAt)}</td>
    </tr>
  )
}

export function DatasetsScreen() {
  const datasets = useQuery(useTRPC().datasets.list.queryOptions())
  const into = useSearchParams().get('into')
  return (
    <Page title="Datasets">
      <Card title={into ? `Import into ${into}` : 'Import'}>
        <Importer />
      </Card>
      <Card title="All datasets" flush>
        {!datasets.data ? (
          <Awaiting what="datasets" query={datasets} />
        ) : !datasets.data.length ? (
          <Empty title="No datasets yet">Import seeds above to make the first.</Empty>
        ) : (
          <table className="data-table">
            <thead>
              <tr>
                <th>Name</th>
                {[...figures, 'created'].map((heading) => (
                  <th key={heading} className="text-right">
                    {words(heading)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {datasets.data.map((dataset) => (
                <DatasetRow key={dataset.name} dataset={dataset} />
              ))}
            </tbody>
          </table>
        )}
      </Card>
    </Page>
  )
}
