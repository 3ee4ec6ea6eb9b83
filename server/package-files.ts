import path from 'node:path'
import { fileURLToPath } from 'node:url'

// This module runs from `server/` in tests and from `dist/` otherwise: one level down in both.
export const packageRoot = path.dirname(path.dirname(fileURLToPath(import.meta.url)))

/** The bundle of `<name>.entry.ts`, for a thread or a process of its own. */
export const builtFile = (name: string): string => path.join(packageRoot, 'dist', `${name}.js`)
