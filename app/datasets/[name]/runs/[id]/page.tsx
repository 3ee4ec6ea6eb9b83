import { notFound } from 'next/navigation'
import { RunScreen } from '@/components/runs/run-screen'
import { idParameter } from '@/components/samples/sample-filter'
import { titled, type DatasetProps } from '../../dataset'

export const generateMetadata = titled('Run')

export default async function RunPage({ params }: DatasetProps<{ id: string }>) {
  return <RunScreen id={idParameter.safeParse((await params).id).data ?? notFound()} />
}
