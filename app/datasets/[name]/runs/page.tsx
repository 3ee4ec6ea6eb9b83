import { RunsScreen } from '@/components/runs/runs-screen'
import { datasetOf, titled, type DatasetProps } from '../dataset'

export const generateMetadata = titled('Runs')

export default async function RunsPage(props: DatasetProps) {
  return <RunsScreen dataset={await datasetOf(props)} />
}
