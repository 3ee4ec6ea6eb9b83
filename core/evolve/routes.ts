import type { SkillName } from './skills'

export interface Route {
  /** How the router knows it. */
  shows: string
  /** What must stay necessary. */
  evidence: string
  avoid: string
  skills: readonly SkillName[]
}

/** The visual routes of table 9, and the one for an image that the router is unsure of. */
export const routes = {
  geometry: {
    shows: 'plane figures with points, angles, lengths or marks',
    evidence: 'the labelled lengths, angles and marks',
    avoid:
      'measuring a drawing that may not be to scale, naming points that are not labelled, and pure recall of a theorem',
    skills: ['multi-hop', 'inverse', 'comparison', 'symbolic', 'counterfactual', 'distractors'],
  },
  'function-plot': {
    shows: 'curves or points on coordinate axes',
    evidence: 'coordinates read against the ticks or the grid',
    avoid: 'points off the plotted range, and crossings that fall between grid lines',
    skills: ['multi-hop', 'rate', 'symbolic', 'inverse', 'extrema', 'counterfactual'],
  },
  chart: {
    shows: 'bar, line or pie charts',
    evidence: 'plotted values, tied to their axis labels and legend',
    avoid: 'questions that the title answers, forecasts, and more precision than the labels give',
    skills: [
      'aggregation',
      'comparison',
      'extrema',
      'rate',
      'constraint',
      'counterfactual',
      'distractors',
    ],
  },
  table: {
    shows: 'rows and columns under headers',
    evidence: 'cells, found by their row and column headers',
    avoid: 'rows, columns or totals that the table lacks',
    skills: ['aggregation', 'constraint', 'multi-hop', 'extrema', 'comparison', 'inverse'],
  },
  document: {
    shows: 'a page of text, formulas or captions',
    evidence: 'text in separate parts of the page, and how it is laid out',
    avoid: 'quoting the passage that holds the answer, and references that fit two places',
    skills: ['multi-hop', 'aggregation', 'symbolic', 'constraint'],
  },
  map: {
    shows: 'maps, floor plans or layouts',
    evidence: 'positions, landmarks and the visible scale or grid',
    avoid: 'geography from memory, and routes with no stated start or end',
    skills: ['conversion', 'extrema', 'aggregation', 'constraint', 'counting'],
  },
  process: {
    shows: 'scientific processes or apparatus, with arrows and labels',
    evidence: 'the labelled parts and the direction of the arrows',
    avoid: 'textbook facts that hold without this figure, and mechanisms that it does not draw',
    skills: ['multi-hop', 'counterfactual', 'constraint', 'distractors'],
  },
  system: {
    shows: 'circuits, forces, pulleys, gears or flows',
    evidence: 'the components, their values and how they connect',
    avoid: 'physical constants or idealisations that are neither shown nor stated',
    skills: ['multi-hop', 'counterfactual', 'inverse', 'symbolic', 'comparison'],
  },
  scene: {
    shows: 'photographs or drawings of things to count or compare',
    evidence: 'clearly visible objects and where they stand',
    avoid: 'matters of taste or common sense, and objects too small or hidden to be sure of',
    skills: ['constraint', 'comparison', 'counting', 'counterfactual'],
  },
  pattern: {
    shows: 'grids, tilings, matrices or repeating shapes',
    evidence: 'the contents and positions of the cells',
    avoid: 'patterns that can be continued in more than one way',
    skills: ['counting', 'constraint', 'aggregation', 'counterfactual', 'comparison'],
  },
  panels: {
    shows: 'several panels, views or moments',
    evidence: 'details from at least two named panels',
    avoid: 'changes that no panel shows, and an order that is not given',
    skills: ['comparison', 'aggregation', 'rate', 'multi-hop'],
  },
  network: {
    shows: 'nodes joined by edges, or trees',
    evidence: 'which nodes are joined, with any weights and arrows',
    avoid: 'weights or directions that are not drawn, and crossings mistaken for nodes',
    skills: ['extrema', 'counting', 'counterfactual', 'aggregation', 'constraint'],
  },
  sets: {
    shows: 'Venn diagrams or probability trees',
    evidence: 'the count or probability in each region or branch',
    avoid: 'regions whose value is not determined, and unstated independence',
    skills: ['aggregation', 'constraint', 'inverse', 'comparison', 'counterfactual'],
  },
  solid: {
    shows: 'solids, nets or projections',
    evidence: 'the marked dimensions and the visible faces',
    avoid: 'hidden lengths or blocks that cannot be deduced',
    skills: ['multi-hop', 'inverse', 'comparison', 'counterfactual', 'counting'],
  },
  timeline: {
    shows: 'timelines, clocks or schedules',
    evidence: 'the marked times and durations',
    avoid: 'dates from memory, and schedules that admit two readings',
    skills: ['aggregation', 'constraint', 'conversion', 'extrema', 'inverse'],
  },
  uncertainty: {
    shows: 'plots with error bars, bands or noisy points',
    evidence: 'the ends of the error bars or bands',
    avoid: 'exact values where the spread is wider than the difference asked about',
    skills: ['comparison', 'constraint', 'extrema', 'distractors'],
  },
  generic: {
    shows: 'none of the above',
    evidence: 'at least two things that are plainly visible',
    avoid: 'anything that must be estimated or known from elsewhere',
    skills: ['multi-hop', 'aggregation', 'constraint', 'comparison', 'counting', 'counterfactual'],
  },
} as const satisfies Record<string, Route>

export type RouteName = keyof typeof routes
export const routeNames = Object.keys(routes) as RouteName[]

/** Appendix C.3. */
export const topics = [
  'OCR',
  'Image Description',
  'Detection',
  'Analysis',
  'Content Creation',
  'Suggestions',
  'Summarization',
  'Logical Reasoning',
  'Science-Related',
  'Concept Extraction',
  'Medical Imaging',
  'Scene Understanding',
] as const
