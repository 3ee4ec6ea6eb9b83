import { DatasetsScreen } from '@/components/datasets/datasets-screen'

export const metadata = { title: 'Datasets' }

export default function DatasetsPage() {
  return <DatasetsScreen />
}
