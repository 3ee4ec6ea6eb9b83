import { ReleaseScreen } from '@/components/releases/release-screen'
import { datasetOf, titled, type DatasetProps } from '../../dataset'

export const generateMetadata = titled('Release')

export default async function ReleasePage(props: DatasetProps<{ release: string }>) {
  const name = decodeURIComponent((await props.params).release)
  return <ReleaseScreen dataset={await datasetOf(props)} name={name} />
}
