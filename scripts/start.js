import { prepareAll } from './setup.js'

prepareAll()
process.argv.splice(2, 0, 'serve')
await import('../bin/verievol.js')
