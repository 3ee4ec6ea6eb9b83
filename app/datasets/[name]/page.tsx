import { OverviewScreen } from '@/components/overview/overview-screen'
import { datasetOf, titled, type DatasetProps } from './dataset'

export const generateMetadata = titled('Overview')

export default async function OverviewPage(props: DatasetProps) {
  return <OverviewScreen dataset={await datasetOf(props)} />
}
