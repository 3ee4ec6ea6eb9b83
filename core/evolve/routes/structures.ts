import { move, type Family } from './route'

export const network: Family = {
  title: 'Graph, network or tree',
  shows: 'nodes joined by edges, such as graphs, trees, flow charts and food webs',
  evidence: 'which nodes are joined, with any weights and arrows',
  rejects: [
    'weights, directions or edges that are not drawn',
    'a crossing of edges taken for a node',
    'leaving open what an arrow means, or whether a path may revisit a node',
    'listing the edges in the question',
  ],
  readings: 'exact',
  moves: [
    move(
      'Path length',
      'Ask about the best path between named nodes, perhaps with a stop required or an edge closed.',
      ['extrema', 'constraint', 'counterfactual', 'counting'],
      ['number'],
    ),
    move(
      'Reachability',
      'Ask what can be reached from a node, within a limit or once something is removed.',
      ['constraint', 'counterfactual'],
      ['list', 'number', 'boolean'],
    ),
    move(
      'Degree',
      'Pick nodes by how many edges they have, and ask about them or their edges.',
      ['counting', 'aggregation', 'extrema'],
      ['number', 'fraction', 'category'],
    ),
    move(
      'Subgraph comparison',
      'Define two parts of the network, and compare their size or weight.',
      ['comparison'],
      ['number', 'fraction', 'boolean'],
    ),
    move(
      'Traversal',
      'Give a rule for moving from node to node, with ties settled, and ask where it leads or what it costs.',
      ['multi-hop'],
      ['category', 'number'],
    ),
    move(
      'Flow and dependency',
      'Follow what passes along the arrows, and ask about a bottleneck or what depends on a node.',
      ['multi-hop', 'inverse', 'localization'],
      ['number', 'category'],
    ),
    move(
      'Depth and ancestry',
      'In a tree with a clear root, build on depths or on the nearest ancestor that nodes share.',
      ['multi-hop', 'comparison'],
      ['category', 'number'],
    ),
  ],
}

export const sets: Family = {
  title: 'Set or probability diagram',
  shows: 'Venn diagrams, probability trees, spinners or other partitions',
  evidence: 'the count, members or probability in each region or branch',
  rejects: [
    'a region whose value the diagram does not determine',
    'independence, equal chances or replacement that is not stated',
    'leaving open whether a number is for a whole set or one region, or whether "or" includes both',
  ],
  readings: 'exact',
  moves: [
    move(
      'Inclusion and exclusion',
      'Ask about a union, or about those in exactly or at least so many sets.',
      ['aggregation', 'counting'],
      ['number', 'fraction'],
    ),
    move(
      'Conditional probability',
      'Restrict to an event that spans several regions, and ask about the chance of another within it.',
      ['constraint', 'multi-hop'],
      ['fraction'],
    ),
    move(
      'Difference and intersection',
      'Combine sets by "and", "or" and "not", as they stand or after some members move.',
      ['constraint', 'comparison', 'counterfactual'],
      ['number', 'list'],
    ),
    move(
      'Missing region',
      'Give a total or a probability that fixes an unknown or added region.',
      ['inverse', 'symbolic'],
      ['number', 'expression', 'equation'],
    ),
    move(
      'Check against the total',
      'Ask whether a claimed total or share fits the regions, or by how much it misses.',
      ['constraint', 'comparison'],
      ['boolean', 'number'],
    ),
    move(
      'Tree paths',
      'Combine the chances of all the paths or outcomes that make up an event.',
      ['aggregation', 'counterfactual'],
      ['fraction'],
    ),
  ],
}

export const pattern: Family = {
  title: 'Pattern or grid',
  shows: 'grids, tilings, matrices, puzzles or sequences of shapes',
  evidence: 'the contents and positions of the cells or shapes',
  rejects: [
    'a pattern that can be continued in more than one way, unless the question fixes the rule',
    'a rule that fewer than three visible cases support',
    'rows or columns with no word on where their numbering starts',
  ],
  readings: 'exact',
  moves: [
    move(
      'Completion',
      'Carry the pattern some steps past what is drawn, or to a general step.',
      ['multi-hop', 'symbolic', 'inverse'],
      ['number', 'expression'],
    ),
    move(
      'Rotation and reflection',
      'Turn, mirror or slide the figure as you describe, and ask what lands where or what coincides.',
      ['counterfactual'],
      ['number', 'coordinate'],
    ),
    move(
      'Symmetry',
      'Ask about a symmetry or an invariant, the part that breaks it, or the fewest changes that would give it.',
      ['extrema', 'constraint', 'localization'],
      ['number', 'boolean', 'category'],
    ),
    move(
      'Combinatorial count',
      'Count the pairs, blocks or paths of cells that meet a rule.',
      ['counting', 'constraint'],
      ['number', 'fraction'],
    ),
    move(
      'Row and column rule',
      'Have the solver work out something for each row or column, and then combine or compare the results.',
      ['aggregation', 'comparison', 'extrema'],
      ['number'],
    ),
    move(
      'Missing cell',
      'Ask what a blank or replaced cell must hold for a rule to be kept.',
      ['inverse'],
      ['number', 'category'],
    ),
    move(
      'Transformation sequence',
      'Have the solver infer the step from one figure to the next, and apply it again or undo it.',
      ['multi-hop', 'inverse'],
      ['number', 'category'],
    ),
  ],
}

export const map: Family = {
  title: 'Map or floor plan',
  shows: 'maps, floor plans, mazes or other layouts',
  evidence: 'positions, landmarks, and the visible scale, grid or legend',
  rejects: [
    'geography or travel facts known from elsewhere',
    'a route with no stated start, end or allowed moves',
    'distances with no scale or grid, and compass directions with no north shown or stated',
  ],
  readings: 'estimated',
  moves: [
    move(
      'Shortest or longest path',
      'Ask about the best route between named places along the ways drawn.',
      ['extrema', 'counterfactual'],
      ['number'],
    ),
    move(
      'Relative position',
      'Chain directions and neighbours from a landmark to a place that is not named.',
      ['multi-hop', 'localization'],
      ['category'],
    ),
    move(
      'Scale conversion',
      'Turn lengths or areas on the plan into real ones by its scale.',
      ['conversion'],
      ['number'],
    ),
    move(
      'Inclusion and exclusion',
      'Pick out the places that lie inside, outside or beside an area, or in a class of the legend.',
      ['constraint', 'counting'],
      ['list', 'number', 'fraction'],
    ),
    move(
      'Total distance',
      'Add up or compare the legs of a journey, or the sizes of rooms.',
      ['aggregation', 'comparison'],
      ['number'],
    ),
    move(
      'Coordinate transform',
      'Move the origin or turn the grid as you describe, and ask where a landmark then lies.',
      ['conversion'],
      ['coordinate'],
    ),
    move(
      'Constrained route',
      'Require or forbid some places on the way, and ask about the routes that remain.',
      ['constraint', 'counting'],
      ['number', 'boolean'],
    ),
  ],
}
