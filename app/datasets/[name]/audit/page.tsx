import { AuditScreen } from '@/components/audit/audit-screen'
import { datasetOf, titled, type DatasetProps } from '../dataset'

export const generateMetadata = titled('Audit')

export default async function AuditPage(props: DatasetProps) {
  return <AuditScreen dataset={await datasetOf(props)} />
}
