import { runsPath, samplesPath } from '../shell/paths'
import { LinkButton } from '../ui/button'
import { Empty } from '../ui/placeholder'
import { describeFilter, filterQuery, type SampleFilter } from './sample-filter'

export function NoSamples({ dataset, filter }: { dataset: string; filter: SampleFilter }) {
  return String(filterQuery(filter)) ? (
    <Empty
      title="No sample matches"
      action={<LinkButton href={samplesPath(dataset)}>Show all samples</LinkButton>}
    >
      Nothing fits “{describeFilter(filter)}”.
    </Empty>
  ) : (
    <Empty
      title="No samples yet"
      action={
        <LinkButton variant="primary" href={runsPath(dataset)}>
          Launch a run
        </LinkButton>
      }
    >
      A run turns this dataset’s seeds into samples, which then appear here.
    </Empty>
  )
}
