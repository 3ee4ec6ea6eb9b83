import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'

const VERSIONS = '/usr/lib/postgresql'

/** A throwaway server of Debian's PostgreSQL, on a Unix socket, which ends with this process. */
export function startPostgresql(...settings: string[]): string {
  if (!existsSync(VERSIONS)) throw new Error(`This needs PostgreSQL under ${VERSIONS}.`)
  const newest = Math.max(...readdirSync(VERSIONS).map(Number))
  const folder = mkdtempSync(path.join(tmpdir(), 'verievol-postgresql-'))
  // PostgreSQL refuses to run as root.
  const owner = process.getuid?.() === 0 ? ['runuser', '-u', 'postgres', '--'] : []
  if (owner.length > 0) execFileSync('chown', ['postgres', folder])
  function control(...args: string[]) {
    const [program, ...rest] = [...owner, `${VERSIONS}/${newest}/bin/pg_ctl`, '--silent', '-Ddata']
    execFileSync(program!, [...rest, ...args], { cwd: folder, stdio: 'inherit' })
  }
  control(
    'init',
    '-o',
    '--username=postgres --auth=trust --encoding=UTF8 --locale=C.UTF-8 --no-sync',
  )
  const options = ['listen_addresses=', 'max_connections=200', ...settings].map((s) => `-c ${s}`)
  control('start', '-l', 'log', '-o', `-k ${folder} ${options.join(' ')}`)
  process.once('SIGINT', () => process.exit(1))
  process.once('exit', () => {
    control('stop', '-m', 'immediate')
    rmSync(folder, { recursive: true })
  })
  return `postgresql://postgres@localhost/postgres?host=${folder}`
}
