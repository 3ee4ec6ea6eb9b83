import { redirect } from 'next/navigation'
import { datasetPath } from '@/components/shell/paths'
import { datasetNames } from '@/server/services/views/overview'
import { currentWorkbench } from '@/server/web/current-workbench'

export default async function Home() {
  const [only, ...others] = await datasetNames(currentWorkbench())
  redirect(only && !others.length ? datasetPath(only) : '/datasets')
}
