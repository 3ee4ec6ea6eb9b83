import type { Decision, ErrorType } from '@/core/review/review'

interface Described {
  decision: Decision
  answer?: string | null
  errorType?: ErrorType | null
  note?: string | null
}

export function describeReview({ decision, answer, errorType, note }: Described): string {
  switch (decision) {
    case 'accept':
      return answer ? `Accepted ${answer}` : 'Accepted'
    case 'reject':
      return errorType ? `Rejected (${errorType})` : 'Rejected'
    case 'relabel':
      return answer ? `Relabelled as ${answer}` : 'Relabelled'
    case 'bad-question':
      return 'Bad question'
    case 'flag':
      return note ? `Flagged: ${note}` : 'Flagged'
    case 'blind-answer':
      return answer ? `Answered ${answer} blind` : 'Could not tell, blind'
    case 'undo':
      return 'Undo'
  }
}
