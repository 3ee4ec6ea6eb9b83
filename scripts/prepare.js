// npm runs this to pack the project, or to install it from a git URL.
import { prepareAll } from './setup.js'

// It also does on `npm ci` and on `npx verievol` in a clone, which pack nothing.
if (!['ci', 'exec'].includes(process.env.npm_command ?? '')) prepareAll()
