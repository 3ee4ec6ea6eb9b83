import { ReleasesScreen } from '@/components/releases/releases-screen'
import { datasetOf, titled, type DatasetProps } from '../dataset'

export const generateMetadata = titled('Releases')

export default async function ReleasesPage(props: DatasetProps) {
  return <ReleasesScreen dataset={await datasetOf(props)} />
}
