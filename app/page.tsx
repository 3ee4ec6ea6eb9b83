import { redirect } from 'next/navigation'
import { datasetPath } from '@/components/shell/paths'
import { datasetNames } from '@/app/api'

export default async function Home() {
  const [only, ...others] = await datasetNames()
  redirect(only && !others.length ? datasetPath(only) : '/datasets')
}
