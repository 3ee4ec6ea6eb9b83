import { node, prepareSource } from './setup.js'

const checks = {
  Format: ['node_modules/prettier/bin/prettier.cjs', '--check', '--log-level=warn', '.'],
  Lint: ['node_modules/eslint/bin/eslint.js', '--max-warnings=0', '.'],
  Types: ['node_modules/typescript/bin/tsc'],
  'Dead code': ['node_modules/knip/bin/knip.js', '--no-progress', '--no-config-hints'],
  'Dependency rules': [
    'node_modules/dependency-cruiser/bin/dependency-cruise.mjs',
    'app',
    'components',
    'core',
    'server',
  ],
}

prepareSource()
for (const [name, args] of Object.entries(checks)) {
  const status = node(args)
  console.log(`${name}: ${status === 0 ? 'ok' : 'FAILED'}`)
  process.exitCode ||= status
}
