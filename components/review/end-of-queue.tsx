import { CircleCheck } from 'lucide-react'
import { datasetPath, samplesPath } from '../shell/paths'
import { LinkButton } from '../ui/button'
import { plural } from '../ui/format'
import { Empty } from '../ui/placeholder'

export function EndOfQueue({ dataset, given }: { dataset: string; given: number }) {
  return (
    <Empty
      icon={CircleCheck}
      title="End of the queue"
      action={
        <>
          <LinkButton href={samplesPath(dataset)}>Pick another queue</LinkButton>
          <LinkButton variant="primary" href={`${datasetPath(dataset)}#export`}>
            Export
          </LinkButton>
        </>
      }
    >
      You gave {plural(given, 'verdict')}. Press K to go back.
    </Empty>
  )
}
