import { notFound } from 'next/navigation'
import { DrawScreen } from '@/components/audit/draw-screen'
import { datasetOf, titled, type DatasetProps } from '../../dataset'

export const generateMetadata = titled('Audit')

export default async function DrawPage(props: DatasetProps<{ id: string }>) {
  const { id } = await props.params
  if (!/^\d{1,9}$/.test(id)) notFound()
  return <DrawScreen dataset={await datasetOf(props)} auditId={Number(id)} />
}
