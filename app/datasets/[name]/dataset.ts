import { notFound } from 'next/navigation'
import { datasetNames } from '@/app/api'

export interface DatasetProps<Params = object> {
  params: Promise<{ name: string } & Params>
}

/** The dataset that the address names, or else the "not found" page. */
export async function datasetOf({ params }: DatasetProps): Promise<string> {
  const { name } = await params
  const names = await datasetNames()
  return names.find((known) => known === name || encodeURIComponent(known) === name) ?? notFound()
}

export const titled = (screen: string) => async (props: DatasetProps) => ({
  title: `${screen} · ${await datasetOf(props)}`,
})
