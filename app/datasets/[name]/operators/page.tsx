import { OperatorsScreen } from '@/components/operators/operators-screen'
import { datasetOf, titled, type DatasetProps } from '../dataset'

export const generateMetadata = titled('Operators')

export default async function OperatorsPage(props: DatasetProps) {
  return <OperatorsScreen dataset={await datasetOf(props)} />
}
