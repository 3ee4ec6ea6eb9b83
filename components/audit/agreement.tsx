import { useQuery } from '@tanstack/react-query'
import { errorTypes, errorTypeSchema } from '@/core/review/review'
import { useTRPC } from '../shell/api'
import { reviewPath, samplesPath } from '../shell/paths'
import { LinkButton } from '../ui/button'
import { count, words } from '../ui/format'
import { Card } from '../ui/page'
import { Awaiting, Empty } from '../ui/placeholder'
import { CountLink } from './count-link'
import { Table } from '../ui/table'

export function Agreement({ dataset }: { dataset: string }) {
  const agreement = useQuery(useTRPC().audits.agreement.queryOptions({ dataset }))
  if (!agreement.data) return <Awaiting what="the reviews" query={agreement} />
  const { amongReviewers, withMachine, errors } = agreement.data
  if (withMachine.length + amongReviewers.samples === 0) {
    const review = <LinkButton href={reviewPath(dataset)}>Review samples</LinkButton>
    return (
      <Empty title="No verdicts yet" action={review}>
        To compare reviewers with each other, have a share of the samples reviewed twice.
      </Empty>
    )
  }
  const pairs = [
    { between: 'Reviewers', ...amongReviewers },
    ...withMachine.map((row) => ({ between: `${row.reviewer} and the machine`, ...row })),
  ]
  return (
    <>
      <Card title="Agreement" aside="Alpha is 1 for full agreement, and 0 for chance" flush>
        <Table
          headings={['Between', 'Samples', 'Agreed', 'Krippendorff’s alpha']}
          rows={pairs.map(({ between, samples, agreed, alpha }) => [
            between,
            count(samples),
            count(agreed),
            alpha?.toFixed(2) ?? 'Undefined',
          ])}
        />
      </Card>
      <p className="text-soft">
        Alpha with the machine says little until some of its rejects are reviewed too.
      </p>
      {(['route', 'operator'] as const).map(
        (facet) =>
          errors[facet].length > 0 && (
            <Card key={facet} title={`Error types by ${facet}`} flush>
              <Table
                headings={[words(facet), ...Object.values(errorTypes)]}
                rows={errors[facet].map(({ name, counts }) => [
                  name ?? 'Not evolved',
                  ...errorTypeSchema.options.map((error) =>
                    name === null ? (
                      count(counts[error] ?? 0)
                    ) : (
                      <CountLink
                        key={error}
                        value={counts[error] ?? 0}
                        href={samplesPath(dataset, { [facet]: name, error })}
                      />
                    ),
                  ),
                ])}
              />
            </Card>
          ),
      )}
    </>
  )
}
