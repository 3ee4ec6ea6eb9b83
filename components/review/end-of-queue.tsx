import { CircleCheck } from 'lucide-react'
import type { TeamQueue } from '@/core/review/review'
import { datasetPath, reviewPath, samplesPath } from '../shell/paths'
import { LinkButton } from '../ui/button'
import { plural } from '../ui/format'
import { Empty } from '../ui/placeholder'

interface Props {
  dataset: string
  given: number
  withOthers: number
}

export function EndOfQueue({ dataset, given, withOthers }: Props) {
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
      You gave {plural(given, 'verdict')}.{' '}
      {withOthers > 0 && `Other reviewers had ${plural(withOthers, 'sample')} open. `}
      Press K to go back.
    </Empty>
  )
}

const fills: Record<TeamQueue, string> = {
  disputes:
    'Samples come here when their reviewers disagree. Those that you have reviewed wait for someone else.',
  second:
    'Samples come here when they are to be reviewed twice and another reviewer has been first.',
  flagged: 'Samples come here when a reviewer flags them with F.',
}

export function EmptyTeamQueue({ dataset, queue }: { dataset: string; queue: TeamQueue }) {
  return (
    <Empty
      icon={CircleCheck}
      title="Nothing waits here for you"
      action={<LinkButton href={reviewPath(dataset)}>Review all samples</LinkButton>}
    >
      {fills[queue]}
    </Empty>
  )
}
