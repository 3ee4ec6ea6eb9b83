import type { Outputs } from '../shell/api'
import { count, plural, words } from '../ui/format'
import { Notice } from '../ui/notice'
import { Card } from '../ui/page'
import { Table } from '../ui/table'

type Props = Pick<Outputs['audits']['progress'], 'losses'> & { disputed: number }

export function Losses({ losses, disputed }: Props) {
  const { stopped, lost } = losses[0]!
  if (!lost) return null
  return (
    <>
      <Notice tone="accent">
        <b className="font-semibold">
          About {count(lost.estimate)} of {plural(stopped, 'reject')} had a right answer.
        </b>{' '}
        {disputed > 0 && `It may be more, with ${plural(disputed, 'row')} not ruled on.`}
      </Notice>
      <Card
        title="Right answers thrown away"
        aside="A reject counts for each check that it fails"
        flush
      >
        <Table
          headings={[
            'Check',
            'Rejects',
            'Answered',
            'Right',
            'Estimated right in all',
            '95% interval',
          ]}
          rows={losses.map(({ check, stopped, answered, right, lost }) => [
            check === null ? 'Any check' : words(check),
            ...[stopped, answered, right].map(count),
            lost ? count(lost.estimate) : 'Unknown',
            lost ? `${count(lost.low)} to ${count(lost.high)}` : '',
          ])}
        />
      </Card>
    </>
  )
}
