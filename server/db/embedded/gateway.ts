import type { Socket } from 'node:net'
import { messageOf } from '@/core/errors'
import type { Postgres } from './postgres'
import { encode, readMessages, split, statementOffset, textOf, typeOf, valuesOf } from './wire'

export interface Gateway {
  serve(socket: Socket): void
  /** Does work of the engine's own, between the clients' transactions. */
  inTurn<T>(work: (query: (sql: string) => string[][]) => T | Promise<T>): Promise<T>
  disconnectAll(): void
}

interface Client {
  socket: Socket
  channels: Set<string>
  statements: Set<string>
}

const greeting = Buffer.concat([encode('R', '\0\0\0\0'), encode('Z', 'I')])
const resetSession = 'SET SESSION AUTHORIZATION postgres; RESET ALL; CLOSE ALL; DISCARD TEMP'
const listenPattern = /\b(un)?listen\b\s*(?:"((?:[^"]|"")+)"|([\w$*]+))/gi
const quote = (name: string) => `"${name.replaceAll('"', '""')}"`

/**
 * Shares the single session among many connections. A client has it for one turn: a statement, or
 * a whole transaction. Nothing that it sets outlasts the turn.
 * @param stuckMs how long a client may stay silent inside a transaction
 */
export function createGateway(postgres: Postgres, stuckMs = 30_000): Gateway {
  const clients = new Set<Client>()
  let served = 0
  let lastTurn = Promise.resolve()

  /** Waits in line, and gives the function that ends the turn. */
  function takeTurn(): Promise<() => void> {
    const previous = lastTurn
    return new Promise((grant) => {
      lastTurn = new Promise((end) => void previous.then(() => grant(end)))
    })
  }

  function query(sql: string): string[][] {
    const reply = split(postgres.exchange(encode('Q', sql, '\0')))
    const error = reply.find((message) => typeOf(message) === 'E')
    if (error) throw new Error(`${sql}: ${error.toString('utf8', 5).replaceAll('\0', ' ')}`)
    return reply.filter((message) => typeOf(message) === 'D').map(valuesOf)
  }

  /** The session listens to every channel that any client does. */
  function listenForAll() {
    const channels = new Set([...clients].flatMap((client) => [...client.channels]))
    query(['UNLISTEN *', ...[...channels].map((name) => `LISTEN ${quote(name)}`)].join(';'))
  }

  /** Runs the messages up to a Sync or Query, and tells what they left behind. */
  function answer(client: Client, request: Buffer[]) {
    const reply = split(postgres.exchange(Buffer.concat(request)))
    const own = reply.filter((message) => typeOf(message) !== 'A')
    const ready = own.findLast((message) => typeOf(message) === 'Z')
    if (!ready) throw new Error('The embedded database did not finish the statement.')
    client.socket.write(Buffer.concat(own))

    for (const notification of reply.filter((message) => typeOf(message) === 'A')) {
      const channel = textOf(notification, 9)
      for (const { socket, channels } of clients) {
        if (channels.has(channel)) socket.write(notification)
      }
    }
    const listened = own.some((m) => typeOf(m) === 'C' && textOf(m).endsWith('LISTEN'))
    if (listened) noteChannels(client, request)
    return { listened, idle: ready.toString('latin1', 5) === 'I' }
  }

  async function serve(socket: Socket) {
    const client: Client = { socket, channels: new Set(), statements: new Set() }
    const prefix = `${++served}:`
    let request: Buffer[] = []
    let endTurn: (() => void) | undefined
    let stuck: NodeJS.Timeout | undefined
    let mustListen = false

    function dismiss(reason: string) {
      socket.write(encode('E', `SFATAL\0C08006\0M${reason}\0\0`))
      socket.destroy()
    }

    clients.add(client)
    try {
      for await (const message of readMessages(socket.iterator({ destroyOnReturn: false }))) {
        const type = typeOf(message)
        if (type === 'X') break
        if (type === '^') socket.write(greeting)
        else if ('PBDECSQ'.includes(type)) request.push(withOwnName(client, prefix, message))
        else throw new Error('The embedded database has no COPY and no paged reads.')
        if (type !== 'S' && type !== 'Q') continue

        clearTimeout(stuck)
        endTurn ??= await takeTurn()
        if (socket.destroyed) break
        const { idle, listened } = answer(client, request)
        request = []
        mustListen ||= listened
        if (idle) {
          query(resetSession)
          if (mustListen) listenForAll()
          mustListen = false
          endTurn()
          endTurn = undefined
        } else {
          stuck = setTimeout(dismiss, stuckMs, 'A transaction stood idle, and was rolled back.')
        }
      }
    } catch (error) {
      dismiss(messageOf(error))
    }

    clearTimeout(stuck)
    clients.delete(client)
    socket.destroy()
    if (!endTurn && client.channels.size + client.statements.size === 0) return
    endTurn ??= await takeTurn()
    query('ROLLBACK')
    query(resetSession)
    listenForAll()
    const closes = [...client.statements].map((name) => encode('C', `S${name}\0`))
    postgres.exchange(Buffer.concat([...closes, encode('S')]))
    endTurn()
  }

  return {
    serve: (socket) => void serve(socket),
    async inTurn(work) {
      const endTurn = await takeTurn()
      try {
        return await work(query)
      } finally {
        endTurn()
      }
    },
    disconnectAll: () => clients.forEach(({ socket }) => socket.destroy()),
  }
}

/** Prefixes a prepared statement's name, so that two clients may both use it. */
function withOwnName(client: Client, prefix: string, message: Buffer): Buffer {
  const offset = statementOffset(message)
  if (offset === undefined || message[offset] === 0) return message
  client.statements.add(prefix + textOf(message, offset))
  return encode(typeOf(message), message.subarray(5, offset), prefix, message.subarray(offset))
}

function noteChannels({ channels }: Client, request: Buffer[]): void {
  const sql = request.map((message) => message.toString('utf8', 5)).join(';')
  for (const [, un, quoted, bare] of sql.matchAll(listenPattern)) {
    const channel = quoted?.replaceAll('""', '"') ?? bare?.toLowerCase() ?? ''
    if (bare === '*') channels.clear()
    else if (un) channels.delete(channel)
    else channels.add(channel)
  }
}
