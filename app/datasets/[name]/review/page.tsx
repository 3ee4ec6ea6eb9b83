import { ReviewLoader } from '@/components/review/review-loader'
import { datasetOf, titled, type DatasetProps } from '../dataset'

export const generateMetadata = titled('Review')

export default async function ReviewPage(props: DatasetProps) {
  return <ReviewLoader dataset={await datasetOf(props)} />
}
