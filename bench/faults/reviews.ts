import { createTRPCClient, httpLink } from '@trpc/client'
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { AppRouter } from '@/server/trpc/router'
import { UNDISTURBED } from './evolving'
import { kill, query, type Stage, type Trial } from './stage'
import type { Standing } from './standing'
import { compare } from './tally'

const REVIEWS = 30

/** As the review screen does, it sends again only what was never acknowledged. */
export async function reviewTrial(stage: Stage, standing: Standing): Promise<Trial> {
  const { wb, random } = stage
  const attempts = await wb.db.attempt.findMany({
    where: { sample: { dataset: { name: UNDISTURBED } } },
  })
  async function serve() {
    const app = await standing.get('app')
    const links = [httpLink({ url: `${(await app.ready()).url}/api/trpc` })]
    return { app, api: createTRPCClient<AppRouter>({ links }) }
  }

  return async (victim, name) => {
    let served = await serve()
    const submissions = Array.from({ length: REVIEWS }, (_, n) => {
      const { id: attemptId, createdAt } = attempts[n % attempts.length]!
      const request = {
        id: randomUUID(),
        attemptId,
        decision: 'flag',
        note: `${name}: ${n}`,
      } as const
      return { request, attemptCreatedAt: createdAt.toISOString() }
    })
    const due = random.int(0, REVIEWS - 1)
    const unacknowledged = []
    let killing
    for (const [n, submission] of submissions.entries()) {
      if (n === due) killing = sleep(random.int(0, 20)).then(() => kill(stage, victim, served.app))
      const isSaved = await served.api.review.submit.mutate(submission).then(
        () => true,
        () => false,
      )
      if (!isSaved) unacknowledged.push(submission)
    }
    await killing
    if (victim === 'app') served = await serve()
    for (const submission of unacknowledged) await served.api.review.submit.mutate(submission)
    const found = await query(stage, () =>
      wb.db.review.findMany({ where: { note: { startsWith: `${name}:` } } }),
    )
    return compare(
      submissions.map(({ request }) => request.note),
      found.map(({ note }) => note!),
    )
  }
}
