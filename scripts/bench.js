import { readdirSync } from 'node:fs'
import path from 'node:path'
import { node, prepareAll, prepareCommands, root } from './setup.js'

const [name = '', ...args] = process.argv.slice(2)
const names = readdirSync(path.join(root, 'bench')).flatMap(
  (file) => /^([\w-]+)\.ts$/.exec(file)?.[1] ?? [],
)

if (names.includes(name)) {
  if (['features', 'workbench', 'faults', 'team'].includes(name)) prepareAll()
  else prepareCommands()
  process.exitCode = node(['node_modules/tsx/dist/cli.mjs', `bench/${name}.ts`, ...args])
} else {
  console.error(`Usage: npm run bench -- <${names.join(' | ')}> [arguments]`)
  process.exitCode = 2
}
