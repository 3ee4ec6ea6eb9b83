// Installs the package outside the checkout, and does the main job there as a user would.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { doMainJob } from './package-check/main-job.js'
import { prepareAll, root } from './setup.js'

const NOBODY = '65534'
const FOR_DEVELOPERS = ['prisma', 'vitest', 'esbuild', '@playwright/test']

const ownUid = process.getuid?.()
const { values: options } = parseArgs({
  options: {
    // Each Node runs the job as each user, on the one install.
    node: { type: 'string', multiple: true, default: [process.execPath] },
    // To any user but the one who installs it, the package is read-only.
    uid: { type: 'string', multiple: true, default: [ownUid === 0 ? NOBODY : ''] },
    // From the last commit, and not from a tarball. npm builds it, with install scripts on.
    git: { type: 'boolean' },
  },
})

const folder = fs.mkdtempSync(path.join(tmpdir(), 'verievol-package-'))
fs.chmodSync(folder, 0o755)

/** @type {(cwd: string, ...args: string[]) => void} */
const npm = (cwd, ...args) =>
  void execFileSync('npm', [...args, '--loglevel=error'], {
    cwd,
    stdio: 'inherit',
    // Or Prisma's install script would download an engine that nothing uses.
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath },
  })

function tarball() {
  prepareAll()
  npm(root, 'pack', '--pack-destination', folder)
  return path.join(folder, fs.readdirSync(folder)[0] ?? '')
}

try {
  const source = options.git ? [`git+${pathToFileURL(root)}`] : [tarball(), '--ignore-scripts']
  fs.writeFileSync(path.join(folder, 'package.json'), '{}')
  npm(folder, 'install', ...source, '--prefer-offline', '--no-audit', '--no-fund')
  const installed = (/** @type {string} */ name) => path.join(folder, 'node_modules', name)
  assert.deepEqual(FOR_DEVELOPERS.map(installed).filter(fs.existsSync), [])
  const files = () => fs.readdirSync(installed('verievol'), { recursive: true })
  const before = files()

  const uids = options.uid.map((uid) => (uid ? Number(uid) : ownUid))
  /** @type {(node: string) => Promise<void>} */
  async function checkOn(node) {
    const version = String(execFileSync(node, ['--version'])).trim()
    for (const uid of uids) {
      const cwd = fs.mkdtempSync(path.join(folder, 'user-'))
      if (uid !== undefined) fs.chownSync(cwd, uid, -1)
      await doMainJob({ node, bin: installed('.bin/verievol'), cwd, uid })
      console.log(`Package: ok on Node ${version} as user ${uid}`)
    }
  }
  // All end before the folder goes.
  for (const outcome of await Promise.allSettled(options.node.map(checkOn))) {
    if (outcome.status === 'rejected') throw outcome.reason
  }
  assert.deepEqual(files(), before, 'The app wrote into its own package.')
} finally {
  fs.rmSync(folder, { recursive: true, force: true })
}
