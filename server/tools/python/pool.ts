import { Fault, messageOf } from '@/core/errors'
import type { Reply, Request } from './protocol'
import type { Sandbox } from './sandbox'

const MAX_SANDBOXES = 3
/** A start takes seconds and a call milliseconds, so only a slow call is worth another process. */
const SLOW_MS = 1500

interface Waiting {
  request: Request
  resolve(reply: Reply): void
  reject(fault: unknown): void
}

interface Member {
  sandbox: Sandbox
  state: 'starting' | 'idle' | 'busy' | 'slow'
  timer?: NodeJS.Timeout
}

export interface SandboxPool {
  ask(request: Request): Promise<Reply>
  close(): Promise<void>
}

export function createSandboxPool(start: () => Sandbox, idleMs: number): SandboxPool {
  const members = new Set<Member>()
  const queue: Waiting[] = []
  let closed = false
  const closedFault = () => new Fault('The Python sandbox has been closed.')

  function dispatch() {
    for (const member of members) {
      const next = member.state === 'idle' && queue.shift()
      if (next) void work(member, next)
    }
    const stuck = [...members].every(({ state }) => state === 'slow')
    if (queue.length > 0 && stuck && members.size < MAX_SANDBOXES) void grow()
  }

  async function grow() {
    try {
      const member: Member = { sandbox: start(), state: 'starting' }
      members.add(member)
      void member.sandbox.ended.then(() => {
        members.delete(member)
        if (member.state !== 'starting') dispatch()
      })
      await member.sandbox.ready
      rest(member)
    } catch (cause) {
      const fault = cause instanceof Fault ? cause : new Fault(messageOf(cause), { cause })
      for (const { reject } of queue.splice(0)) reject(fault)
    }
  }

  async function work(member: Member, { request, resolve, reject }: Waiting) {
    enter(member, 'busy', SLOW_MS, () => {
      member.state = 'slow'
      dispatch()
    })
    const reply = await member.sandbox.ask(request)
    if (closed) return reject(closedFault())
    resolve(reply)
    if (!reply.spent) rest(member)
  }

  function rest(member: Member) {
    enter(member, 'idle', idleMs, () => {
      members.delete(member)
      void member.sandbox.stop()
    })
    dispatch()
  }

  function enter(member: Member, state: Member['state'], limitMs: number, overdue: () => void) {
    clearTimeout(member.timer)
    member.state = state
    member.timer = setTimeout(overdue, limitMs).unref()
  }

  return {
    ask: (request) =>
      new Promise((resolve, reject) => {
        if (closed) return reject(closedFault())
        queue.push({ request, resolve, reject })
        dispatch()
      }),
    async close() {
      closed = true
      for (const { reject } of queue.splice(0)) reject(closedFault())
      await Promise.all([...members].map(({ sandbox }) => sandbox.stop()))
    },
  }
}
