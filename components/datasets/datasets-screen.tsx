'use client'

import { useQuery } from '@tanstack/react-query'
import Link from 'next/link'
import { useSearchParams } from 'next/navigation'
import { useTRPC, type Outputs } from '../shell/api'
import { datasetPath } from '../shell/paths'
import { Only } from '../shell/only'
import { SimulatedBadge } from '../ui/badge'
import { count, words } from '../ui/format'
import { Card, Page } from '../ui/page'
import { Thumbnail } from '../ui/picture'
import { Awaiting, Empty } from '../ui/placeholder'
import { Table } from '../ui/table'
import { Time } from '../ui/time'
import { Importer } from './importer'

const figures = ['seeds', 'samples', 'in', 'held', 'reviewed'] as const

function rowOf(dataset: Outputs['datasets']['list'][number]) {
  const cells = [
    <div className="flex items-center gap-3">
      <Thumbnail hash={dataset.cover} width={160} className="h-9 w-12" />
      <Link href={datasetPath(dataset.name)} className="row-link font-medium wrap-anywhere">
        {dataset.name}
      </Link>
      {dataset.simulated > 0 && <SimulatedBadge />}
    </div>,
    ...figures.map((figure) => count(dataset[figure])),
    <Time at={dataset.createdAt} />,
  ]
  return { key: dataset.name, cells }
}

export function DatasetsScreen() {
  const datasets = useQuery(useTRPC().datasets.list.queryOptions())
  const into = useSearchParams().get('into')
  return (
    <Page title="Datasets">
      <Card title={into ? `Import into ${into}` : 'Import'}>
        <Only by="admin">
          <Importer />
        </Only>
      </Card>
      <Card title="All datasets" flush>
        {!datasets.data ? (
          <Awaiting what="datasets" query={datasets} />
        ) : !datasets.data.length ? (
          <Empty title="No datasets yet">Import seeds above to make the first.</Empty>
        ) : (
          <Table
            linked
            headings={['name', ...figures, 'created'].map(words)}
            rows={datasets.data.map(rowOf)}
          />
        )}
      </Card>
    </Page>
  )
}
