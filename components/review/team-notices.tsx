import { decidingReviews } from '@/core/review/standing'
import { MathText } from '../text/math-text'
import { Button, LinkButton } from '../ui/button'
import { Notice } from '../ui/notice'
import type { Claim } from './claims'
import { describeReview } from './describe-review'
import { queuePath } from './queue-address'
import type { Sample } from './sample'
import { useReviews } from './use-reviews'

export function LeaseNotice({ claim }: { claim: Claim | undefined }) {
  if (claim?.status !== 'leased') return null
  return (
    <Notice tone="warn">
      This sample is open on the screen of {claim.by.join(' and ')}, so it takes no verdict from you
      now. Press J for the next one that is free.
    </Notice>
  )
}

interface FlagsProps {
  sample: Sample
  onClear: (flag: { id: string; attemptId: number }) => void
}

export function Flags({ sample, onClear }: FlagsProps) {
  const flags = useReviews(sample).filter(({ decision, undone }) => decision === 'flag' && !undone)
  return flags.map((flag) => (
    <Notice
      key={flag.id}
      tone="accent"
      action={
        <Button small onClick={() => onClear(flag)}>
          Clear flag
        </Button>
      }
    >
      <b className="font-semibold">Flagged by {flag.reviewer}. </b>
      <MathText>{flag.note ?? ''}</MathText>
    </Notice>
  ))
}

interface DisputeProps {
  dataset: string
  sample: Sample
  adjudicates: boolean
}

export function Dispute({ dataset, sample, adjudicates }: DisputeProps) {
  if (!sample.doubts.includes('reviewers-disagree')) return null
  const verdicts = decidingReviews(sample.reviews.map((review) => ({ ...review, rationale: null })))
  return (
    <Notice
      tone="warn"
      action={
        !adjudicates && (
          <LinkButton small href={queuePath({ dataset, filter: {}, queue: 'disputes' }, sample.id)}>
            Adjudicate
          </LinkButton>
        )
      }
    >
      <b className="font-semibold">
        Reviewers disagree.{adjudicates && ' Your verdict settles it.'}
      </b>
      {verdicts.map((review) => (
        <div key={review.id}>
          {review.reviewer}: <MathText>{describeReview(review)}</MathText>
        </div>
      ))}
    </Notice>
  )
}
