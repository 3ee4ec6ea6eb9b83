import { move, type Family } from './route'

export const geometry: Family = {
  title: 'Geometry diagram',
  shows: 'plane figures with points, angles, lengths or marks, and no axes',
  evidence: 'the labelled lengths, angles and marks, and how the points and lines are arranged',
  rejects: [
    'a symbol that is neither marked in the figure nor defined in the question',
    'measuring the drawing, or taking lines as equal, parallel or perpendicular because they look so',
    'lengths or angles that no real figure could have together',
    'a label that could belong to two parts, unless the question says which',
    'a theorem that can be recalled or applied without looking',
  ],
  readings: 'exact',
  moves: [
    move(
      'Auxiliary construction',
      'Ask for something that yields only once the solver adds a line, a radius or a point of its own.',
      ['multi-hop'],
      ['number', 'expression'],
    ),
    move(
      'Relation composition',
      'Link two relations, such as parallel lines and an angle sum, through a part that they share.',
      ['multi-hop', 'aggregation', 'counterfactual'],
      ['number', 'fraction', 'expression'],
    ),
    move(
      'Invariant',
      'Let a point or a length vary as you describe, and ask about what a theorem then fixes or bounds.',
      ['counterfactual', 'symbolic', 'extrema'],
      ['number', 'expression', 'boolean'],
    ),
    move(
      'Coordinate conversion',
      'Put axes on named points, fixing the origin and both directions, and ask about another point or line.',
      ['conversion', 'symbolic'],
      ['coordinate', 'equation'],
    ),
    move(
      'Inverse solve',
      'Give a target area, perimeter or angle, and ask what an unmarked or freed part must be to reach it.',
      ['inverse'],
      ['number'],
    ),
    move(
      'Measure comparison',
      'Set the lengths, angles, perimeters or areas of named parts against each other.',
      ['comparison', 'extrema'],
      ['number', 'fraction', 'list', 'category'],
    ),
    move(
      'Equation set-up',
      'Call an unmarked part by a letter, and have the solver relate it to the marked ones in several steps.',
      ['symbolic', 'multi-hop'],
      ['number', 'expression', 'equation'],
    ),
    move(
      'Degenerate cases',
      'Let one part vary, and ask when the figure still exists, with flat or overlapping cases ruled out.',
      ['constraint', 'counting'],
      ['number', 'boolean'],
    ),
  ],
}

export const functionPlot: Family = {
  title: 'Coordinate geometry or function plot',
  shows: 'curves, points or shaded regions on coordinate axes',
  evidence: 'coordinates read against the ticks or the grid, with each axis on its own scale',
  rejects: [
    'more precision than the ticks give',
    'behaviour beyond the plotted range, unless a formula or the kind of curve is given',
    'a crossing, a turning point or a side of the curve that is too close to call',
    'giving the formula of a curve so that the plot is no longer needed',
  ],
  readings: 'estimated',
  moves: [
    move(
      'Graph to equation',
      'Say what kind of curve it is, and have the solver recover its formula from clear points and use it.',
      ['symbolic', 'multi-hop', 'inverse'],
      ['equation', 'expression', 'number'],
    ),
    move(
      'Special points',
      'Build on intercepts, turning points or crossings that the solver must find first.',
      ['extrema', 'multi-hop', 'counting'],
      ['number', 'coordinate'],
    ),
    move(
      'Slope',
      'Ask about the slope or average rate between points that are picked out by a property.',
      ['rate', 'comparison', 'interpolation'],
      ['number', 'fraction'],
    ),
    move(
      'Area',
      'Ask about the area that plotted lines bound, or an approximation to it by a rule that you state.',
      ['aggregation', 'interpolation'],
      ['number'],
    ),
    move(
      'Parameter shift',
      'Shift, stretch or reflect the graph, and ask where a feature ends up or which change would put it somewhere.',
      ['counterfactual', 'inverse'],
      ['coordinate', 'number'],
    ),
    move(
      'Consistency check',
      'Offer a formula or a claim that only several plotted features together can confirm or refute.',
      ['constraint', 'comparison'],
      ['boolean'],
    ),
    move(
      'Interval selection',
      'Ask where, or at how many whole-number positions in the plotted range, the graph meets a condition on its sign, its trend or another curve.',
      ['constraint', 'counting'],
      ['coordinate', 'number'],
    ),
  ],
}

export const solid: Family = {
  title: '3D object',
  shows: 'solids, stacks of cubes, nets or projections',
  evidence: 'the marked dimensions, the visible faces and how they join',
  rejects: [
    'a hidden length, face or block that cannot be deduced from what is shown or stated',
    'lengths or angles measured off a perspective drawing',
    'a direction such as "front" that is not fixed',
  ],
  readings: 'exact',
  moves: [
    move(
      'Surface and volume',
      'Ask about the surface or volume of the solid, of a part, or of what is left after a cut.',
      ['multi-hop', 'aggregation', 'inverse', 'counterfactual', 'symbolic'],
      ['number', 'fraction', 'expression'],
    ),
    move(
      'Net to solid',
      'Fold the net or unfold the solid, and ask which faces, edges or corners meet or lie opposite.',
      ['multi-hop', 'constraint'],
      ['category', 'number', 'list'],
    ),
    move(
      'Change of view',
      'Turn the object as you describe, or look from a named side, and ask about what is then seen.',
      ['counterfactual', 'counting'],
      ['number'],
    ),
    move(
      'Hidden faces',
      'State a rule that settles what is out of sight, such as that no cube floats, and ask about the hidden part, as it is or after a change.',
      ['constraint', 'counting', 'counterfactual'],
      ['number', 'fraction'],
    ),
    move(
      'Spatial comparison',
      'Compare distances, heights or capacities that must each be derived.',
      ['comparison', 'extrema'],
      ['number', 'fraction', 'category'],
    ),
    move(
      'Cross-section',
      'Cut by a plane through named points, and ask about the section.',
      ['multi-hop'],
      ['number', 'category', 'expression'],
    ),
  ],
}
