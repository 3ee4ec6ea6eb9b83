import { loadPyodide } from 'pyodide'
import { bareOptions } from './bare-options'

const python = await loadPyodide({ ...bareOptions(), _makeSnapshot: true })
process.stdout.write(python.makeMemorySnapshot())
