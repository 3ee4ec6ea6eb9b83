import { useQuery } from '@tanstack/react-query'
import Link from 'next/link'
import { Legend, Line, LineChart, XAxis, YAxis } from 'recharts'
import { signs } from '@/core/audit/signs'
import { useTRPC, type Outputs } from '../shell/api'
import { reviewPath } from '../shell/paths'
import { MathText } from '../text/math-text'
import { LinkButton } from '../ui/button'
import { plural } from '../ui/format'
import { Card } from '../ui/page'
import { Awaiting, Empty } from '../ui/placeholder'
import { Table } from '../ui/table'

const axis = { stroke: 'var(--color-faint)', allowDecimals: false }
const line = { dot: false, strokeWidth: 2, isAnimationActive: false }

function Found({ curve, random: { reviews, wrong } }: Outputs['audits']['likelyErrors']) {
  const data = curve.map((point) => ({
    ...point,
    random: (point.reviews * wrong) / (reviews || 1),
  }))
  return (
    <Card
      title="Errors found"
      aside={
        reviews > 0
          ? `Random order is estimated from ${plural(reviews, 'random review')}`
          : 'Review a batch to compare with random order'
      }
    >
      <LineChart responsive data={data} style={{ width: '100%', height: 220 }}>
        <XAxis dataKey="reviews" type="number" domain={[0, 'dataMax']} unit=" reviews" {...axis} />
        <YAxis width={40} {...axis} />
        <Legend />
        <Line dataKey="found" name="As reviewed" stroke="var(--color-accent)" {...line} />
        {reviews > 0 && (
          <Line
            dataKey="random"
            name="In random order"
            stroke="var(--color-faint)"
            strokeDasharray="4 4"
            {...line}
          />
        )}
      </LineChart>
    </Card>
  )
}

export function LikelyErrors({ dataset }: { dataset: string }) {
  const queue = useQuery(useTRPC().audits.likelyErrors.queryOptions({ dataset }))
  if (!queue.data) return <Awaiting what="the samples, which is slow only once" query={queue} />
  const { batch, curve } = queue.data
  const ids = batch.map(({ id }) => id)
  const start = (
    <LinkButton small variant="primary" href={reviewPath(dataset, { ids })}>
      Review these
    </LinkButton>
  )
  return (
    <>
      {curve.length > 1 && <Found {...queue.data} />}
      {batch.length === 0 ? (
        <Empty title="Nothing to rank">
          No accepted sample awaits a review. Launch a run for more.
        </Empty>
      ) : (
        <Card title="Next batch" aside={start} flush>
          <Table
            texts={3}
            headings={[
              'Sample',
              'Question',
              'Why',
              curve.length > 1 ? 'Chance of error' : 'Chance of error, guessed',
            ]}
            rows={batch.map((row) => [
              <Link
                key="id"
                href={reviewPath(dataset, { ids }, row.id)}
                prefetch={false}
                className="link whitespace-nowrap"
              >
                {row.id}
              </Link>,
              <span key="question" className="line-clamp-2 max-w-lg">
                <MathText>{row.question}</MathText>
              </span>,
              [
                ...(row.isRandom ? ['Drawn at random'] : []),
                ...row.signs.map((sign) => signs[sign].says),
              ].join('. ') || 'No sign',
              `${Math.round(row.chance * 100)}%`,
            ])}
          />
        </Card>
      )}
    </>
  )
}
