import type { Decision, ErrorType } from '@/core/review/review'

interface Described {
  decision: Decision
  answer?: string | null
  errorType?: ErrorType | null
}

export function describeReview({ decision, answer, errorType }: Described): string {
  switch (decision) {
    case 'accept':
      return answer ? `Accepted ${answer}` : 'Accepted'
    case 'reject':
      return errorType ? `Rejected (${errorType})` : 'Rejected'
    case 'relabel':
      return answer ? `Relabelled as ${answer}` : 'Relabelled'
    case 'bad-question':
      return 'Bad question'
    case 'undo':
      return 'Undo'
  }
}
