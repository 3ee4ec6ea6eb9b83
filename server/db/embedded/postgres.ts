import { PGlite } from '@electric-sql/pglite'
import { NodeFS } from '@electric-sql/pglite/nodefs'
import fs from 'node:fs'
import path from 'node:path'

/** PostgreSQL's single session. */
export interface Postgres {
  /** Runs wire-protocol messages to their end and gives the reply. */
  exchange(request: Buffer): Buffer
  close(): Promise<void>
}

type Crash = (cause: unknown) => never

const settings = [
  // The default, fdatasync, does nothing in this build.
  'wal_sync_method=fsync',
  'log_min_messages=fatal',
  'log_min_error_statement=panic',
  'log_line_prefix=',
  'timezone=UTC',
  // ANALYZE holds up every client, and reads 300 rows for each of these.
  'default_statistics_target=15',
  // It sees only the part of each frame that lies in wasm memory, and must trip before V8's limit.
  'max_stack_depth=700kB',
]

function syncPath(file: string): void {
  const isFolder = fs.statSync(file).isDirectory()
  if (isFolder && process.platform === 'win32') return
  const descriptor = fs.openSync(file, isFolder ? 'r' : 'r+')
  fs.fsyncSync(descriptor)
  fs.closeSync(descriptor)
}

/** The part of Emscripten's file system that PGlite's types leave out. */
interface NodeFileSystem {
  realPath(node: unknown): string
  tryFSOperation(operation: () => void): void
  stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): void }
}

/** Stock PGlite never calls fsync, so a power cut could take acknowledged writes. */
class DurableFS extends NodeFS {
  override async init(...parameters: Parameters<NodeFS['init']>) {
    const { emscriptenOpts } = await super.init(...parameters)
    emscriptenOpts.preRun?.push((module) => {
      const { NODEFS } = module as unknown as { NODEFS: NodeFileSystem }
      NODEFS.stream_ops.fsync = ({ nfd, node }) =>
        NODEFS.tryFSOperation(() =>
          nfd === undefined ? syncPath(NODEFS.realPath(node)) : fs.fsyncSync(nfd),
        )
    })
    return { emscriptenOpts }
  }
}

const start = (folder: string, crash: Crash) =>
  PGlite.create({
    fs: new DurableFS(folder),
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      ...settings.flatMap((setting) => ['-c', setting]),
    ],
    // PGlite would carry on after these, with its memory and files in an unknown state.
    onStderr: (line) => /^(FATAL|PANIC):/.test(line) && crash(line),
  })

/** Builds the folder under another name, so that it exists whole or not at all. */
export async function createFolder(folder: string, crash: Crash): Promise<void> {
  const partial = `${folder}.partial`
  fs.rmSync(partial, { recursive: true, force: true })
  fs.mkdirSync(partial, { mode: 0o700 })
  await (await start(partial, crash)).close()
  for (const file of ['.', ...fs.readdirSync(partial, { recursive: true, encoding: 'utf8' })]) {
    syncPath(path.join(partial, file))
  }
  fs.renameSync(partial, folder)
  syncPath(path.dirname(folder))
}

export async function openPostgres(folder: string, crash: Crash): Promise<Postgres> {
  // PGlite would write a new database over what is left.
  if (!fs.existsSync(path.join(folder, 'PG_VERSION'))) crash(`${folder} has no PG_VERSION file.`)
  // Copies lose modes, and PostgreSQL insists on this one.
  fs.chmodSync(folder, 0o700)
  const pglite = await start(folder, crash)

  // PGlite swallows every exception of the main loop, but only status 100 is an SQL error.
  const step = pglite.Module._PostgresMainLoopOnce
  pglite.Module._PostgresMainLoopOnce = () => {
    try {
      step()
    } catch (error) {
      if ((error as { status?: number }).status === 100) throw error
      crash(error)
    }
  }

  return {
    exchange(request) {
      const chunks: Uint8Array[] = []
      // It has finished by the time it returns: only syncToFs would be awaited.
      pglite
        .execProtocolRawStream(request, {
          syncToFs: false,
          onRawData: (bytes) => chunks.push(bytes.slice()),
        })
        .catch(crash)
      return Buffer.concat(chunks)
    },
    close: () => pglite.close(),
  }
}
