import { chart, table, timeline, uncertainty } from './data'
import { generic } from './generic'
import { document, panels, scene } from './pictures'
import { process, system } from './science'
import { functionPlot, geometry, solid } from './shapes'
import { map, network, pattern, sets } from './structures'

/** The visual routes of table 9, in its order, and then the generic one. */
export const routes = {
  geometry,
  'function-plot': functionPlot,
  chart,
  table,
  document,
  map,
  process,
  system,
  scene,
  pattern,
  panels,
  network,
  sets,
  solid,
  timeline,
  uncertainty,
  generic,
}

export type RouteName = keyof typeof routes
export const routeNames = Object.keys(routes) as RouteName[]
