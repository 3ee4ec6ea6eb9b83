import { SamplesScreen } from '@/components/samples/samples-screen'
import { datasetOf, titled, type DatasetProps } from '../dataset'

export const generateMetadata = titled('Samples')

export default async function SamplesPage(props: DatasetProps) {
  return <SamplesScreen dataset={await datasetOf(props)} />
}
