import { createTRPCClient, httpLink } from '@trpc/client'
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Random } from '@/core/random'
import type { AppRouter } from '@/server/trpc/router'
import type { Entry } from '../workbench/corpus'
import { OPENING } from '../workbench/prose'
import { dataset } from './fill'
import type { Timings } from './timings'

/** As on the review screen. */
const LOOK_AHEAD = 100
/** The chance, after each verdict, of a look at the list. */
export const BROWSING = 0.05

export const apiAs = (url: string, name: string) =>
  createTRPCClient<AppRouter>({
    links: [httpLink({ url: `${url}/api/trpc`, headers: { cookie: `verievol-reviewer=${name}` } })],
  })

export interface Shift {
  api: ReturnType<typeof apiAs>
  timings: Timings
  random: Random
  entries: readonly Entry[]
  /** The mean time that a reviewer looks at a sample. */
  thinkMs: number
  ended: AbortSignal
}

async function browse({ api, timings: { timed }, random, entries }: Shift): Promise<void> {
  const { verdict, route, question } = random.pick(entries)
  const search = random.chance(0.5) ? OPENING.exec(question)?.[1] : undefined
  const selection = { dataset, filter: search ? { search } : { verdict, route } }
  await Promise.all([
    timed(search ? 'search' : 'filtered page', () => api.samples.page.query(selection)),
    timed('facets', () => api.samples.facets.query(selection)),
  ])
}

/** Works through the queue that everyone shares. Gives the ids of the verdicts that were acknowledged. */
export async function review(shift: Shift): Promise<string[]> {
  const { api, random, thinkMs, ended } = shift
  const { timed } = shift.timings
  const queue = { dataset, filter: { verdict: 'accepted' } } as const
  const acknowledged: string[] = []
  let page = await timed('open the queue', () => api.review.queue.query(queue))
  let ids = page?.ids.slice(page.ids.indexOf(page.opening?.start ?? 0)) ?? []
  let held: number[] = []
  const claim = (ids: number[], release: number[] = []) =>
    timed('lease', () => api.review.claim.mutate({ dataset, ids, release, purpose: 'review' }))

  while (!ended.aborted) {
    const cursor = page?.next
    if (cursor && ids.length < LOOK_AHEAD) {
      page = await timed('more of the queue', () => api.review.queue.query({ ...queue, cursor }))
      ids = [...ids, ...(page?.ids ?? [])]
    }
    const claims = ids.length > 0 && (await claim(ids.slice(0, LOOK_AHEAD)))
    if (!claims) break
    const mine = claims.filter(({ status }) => status === 'yours').map(({ id }) => id)
    const [id] = mine
    ids = ids.slice(id === undefined ? claims.length : ids.indexOf(id) + 1)
    if (id === undefined) continue
    held = mine

    const sample = await timed('open a sample', () => api.review.sample.query({ dataset, id }))
    if (!sample?.attempt || sample.blind) continue
    if (thinkMs > 0) await sleep(random.int(0, 2 * thinkMs))
    const { attempt, doubts: shownDoubts } = sample
    const about = { id: randomUUID(), attemptId: attempt.id }
    const request = random.chance(0.8)
      ? { ...about, decision: 'accept' as const, shownDoubts }
      : { ...about, decision: 'reject' as const, errorType: null }
    await timed('verdict', async () => {
      await api.review.submit.mutate({ request, attemptCreatedAt: attempt.createdAt })
      acknowledged.push(request.id)
    })
    if (random.chance(BROWSING)) await browse(shift)
  }
  await claim([], held)
  return acknowledged
}
