import { LinkButton } from '@/components/ui/button'
import { Empty } from '@/components/ui/placeholder'

export default function NotFound() {
  return (
    <Empty
      title="Nothing is here"
      action={<LinkButton href="/datasets">See the datasets</LinkButton>}
    >
      This address names no page, dataset or run in this data folder.
    </Empty>
  )
}
