export { words } from '../ocr/words'
export { bounds, colors, components, grid, profile } from './probes'
