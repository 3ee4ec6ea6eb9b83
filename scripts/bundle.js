import { build } from 'esbuild'
import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs'
import path from 'node:path'

const root = path.dirname(import.meta.dirname)

/**
 * Bundles each `server/…/<name>.entry.ts` to `dist/<name>.js`.
 * @param {string[]} names the entries to bundle; all of them when empty
 */
export async function bundle(names = []) {
  const entryPoints = readdirSync(path.join(root, 'server'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.entry.ts'))
    .map((file) => ({ in: path.join('server', file), out: path.basename(file, '.entry.ts') }))
    .filter(({ out }) => names.length === 0 || names.includes(out))
  // One build each, so that a sandboxed entry shares no chunk with the rest.
  await Promise.all(entryPoints.map(bundleEntry))
}

/** @param {{ in: string, out: string }} entry */
async function bundleEntry(entry) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    outdir: 'dist',
    // Commands load on demand, so that `--help` does not wait for the database client.
    splitting: true,
    chunkNames: `${entry.out}-[hash]`,
    bundle: true,
    packages: 'external',
    // Its own single-file build. The other loads lodash file by file, which takes 0.4 s.
    alias: { chevrotain: './node_modules/chevrotain/lib/chevrotain.mjs' },
    platform: 'node',
    format: 'esm',
    target: 'node20',
    write: false,
  })
  mkdirSync(path.join(root, 'dist'), { recursive: true })
  for (const file of outputFiles) {
    // A running app may start this entry at any moment, and must not meet half a file.
    const partial = `${file.path}.${process.pid}`
    writeFileSync(partial, file.contents)
    renameSync(partial, file.path)
  }
}

if (process.argv[1] === import.meta.filename) await bundle(process.argv.slice(2))
