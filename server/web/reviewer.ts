import { unescape } from 'node:querystring'
import { LOCAL_REVIEWER, reviewerSchema } from '@/core/review/review'

/** Who sent a request: the name that they gave under "Reviewing as". */
export function reviewerOf(headers: Pick<Headers, 'get'>): string {
  const [, name = ''] =
    /(?:^|;\s*)verievol-reviewer=([^;]*)/.exec(headers.get('cookie') ?? '') ?? []
  return reviewerSchema.safeParse(unescape(name)).data ?? LOCAL_REVIEWER
}
