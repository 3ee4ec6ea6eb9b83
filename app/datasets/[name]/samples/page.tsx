import { SamplesOrReview } from '@/components/samples/samples-or-review'
import { datasetOf, titled, type DatasetProps } from '../dataset'

export const generateMetadata = titled('Samples')

export default async function SamplesPage(props: DatasetProps) {
  return <SamplesOrReview dataset={await datasetOf(props)} />
}
