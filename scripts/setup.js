// Runs before anything is installed, so it imports only what comes with Node.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import path from 'node:path'

export const root = path.dirname(import.meta.dirname)

/**
 * Runs a Node script in the project's folder, and returns its exit code.
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function node(args, env = {}) {
  const quiet = { NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1' }
  const options = { cwd: root, env: { ...process.env, ...quiet, ...env } }
  return spawnSync(process.execPath, args, { ...options, stdio: 'inherit' }).status ?? 1
}

/** @type {(title: string, ...call: Parameters<typeof node>) => void} */
function stage(title, args, env) {
  console.log(`${title}…`)
  if (node(args, env) === 0) return
  console.error(`${title} failed. The cause is above.`)
  process.exit(1)
}

/** @type {(file: string) => Record<string, { version?: string, optional?: boolean }>} */
const packagesIn = (file) => JSON.parse(readFileSync(path.join(root, file), 'utf8')).packages

function install() {
  // npm writes this record last, so an install that was interrupted has none.
  const record = 'node_modules/.package-lock.json'
  const installed = existsSync(path.join(root, record)) ? packagesIn(record) : {}
  const isCurrent = Object.entries(packagesIn('package-lock.json')).every(
    ([name, { version, optional }]) => !name || optional || installed[name]?.version === version,
  )
  if (isCurrent) return
  const npm = process.env.npm_execpath
  if (!npm) throw new Error('Run this through npm: `npm start` or `npm test`.')
  // No package's install script is needed, and Prisma's would try a download.
  const flags = ['--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error']
  stage('Installing packages', [npm, 'ci', ...flags])
}

/** @param {string[]} inputs files and folders */
function digestOf(inputs) {
  const hash = createHash('sha256')
  for (const input of inputs.map((name) => path.join(root, name))) {
    const files = statSync(input).isFile()
      ? ['']
      : readdirSync(input, { recursive: true, encoding: 'utf8' })
    for (const name of files.sort()) {
      const file = path.join(input, name)
      if (statSync(file).isFile() && !/\.test\.tsx?$/.test(name))
        hash.update(name).update(readFileSync(file))
    }
  }
  return hash.digest('hex')
}

/**
 * Builds `output` anew, unless it was built from these same inputs.
 * @param {string} output
 * @param {string[]} inputs
 * @param {() => void} build
 */
function unlessCurrent(output, inputs, build) {
  const stamp = path.join(root, output, '.built-from')
  const digest = digestOf(['package-lock.json', ...inputs])
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return
  rmSync(stamp, { force: true })
  build()
  writeFileSync(stamp, digest)
}

/** Installs the packages and generates the database client, where that is still to do. */
export function prepareSource() {
  install()
  unlessCurrent('server/db/generated', ['prisma/schema'], () =>
    stage(
      'Generating the database client',
      ['node_modules/prisma/build/index.js', 'generate', '--schema=prisma/schema'],
      {
        // Generating needs no schema engine, but Prisma downloads one unless it is given a path.
        PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      },
    ),
  )
}

/** Also builds the commands. */
export function prepareCommands() {
  prepareSource()
  unlessCurrent('dist', ['core', 'server', 'scripts/bundle.js'], () =>
    stage('Building the commands', ['scripts/bundle.js']),
  )
}

/** Also builds the app. */
export function prepareAll() {
  prepareCommands()
  const app = ['app', 'components', 'core', 'server', 'next.config.js', 'postcss.config.js']
  // Turbopack's output links to packages in a way that does not survive packing.
  unlessCurrent('.next', app, () =>
    stage('Building the app', ['node_modules/next/dist/bin/next', 'build', '--webpack']),
  )
}
