import { move, type Family } from './route'

export const process: Family = {
  title: 'Science diagram',
  shows: 'labelled processes, cycles, apparatus or anatomy',
  evidence: 'the labelled parts, their positions and the direction of the arrows',
  rejects: [
    'textbook facts that hold whatever this figure shows',
    'a mechanism, part or arrow that is not drawn',
    'a part whose label or pointer could belong to two things',
  ],
  readings: 'exact',
  moves: [
    move(
      'Symbol binding',
      'Pick out parts by their place or their links, so that the solver must match labels to what they point at.',
      ['multi-hop', 'localization', 'constraint', 'counting'],
      ['category', 'list', 'number'],
    ),
    move(
      'Direction',
      'Follow the arrows forward or back over several stages.',
      ['multi-hop', 'inverse'],
      ['category', 'number'],
    ),
    move(
      'Conservation',
      'Apply a balance that you state to the amounts or flows shown.',
      ['constraint', 'aggregation', 'inverse'],
      ['number', 'fraction'],
    ),
    move(
      'State change',
      'Compare what the figure shows at two stages or in two places.',
      ['comparison', 'rate'],
      ['number', 'category'],
    ),
    move(
      'Controlled variable',
      'Ask which of the set-ups shown differ in just one respect, or what comparing them isolates.',
      ['comparison', 'constraint'],
      ['list', 'category'],
    ),
    move(
      'Cause and effect',
      'Block or change one stage, and ask what follows along the drawn links alone.',
      ['counterfactual'],
      ['list', 'number', 'boolean'],
    ),
    move(
      'Diagram with an equation',
      'Supply a law, and have the solver feed it values or counts from the figure.',
      ['symbolic', 'conversion'],
      ['number', 'expression'],
    ),
  ],
}

export const system: Family = {
  title: 'Circuit or mechanical system',
  shows: 'circuits, forces, pulleys, levers, gears or pipes',
  evidence: 'the components, their values and how they connect',
  rejects: [
    'a constant or idealisation that is neither shown nor stated, such as g, friction or internal resistance',
    'describing the connections in words',
    'a signed result with no positive direction given',
  ],
  readings: 'exact',
  moves: [
    move(
      'Equivalent structure',
      'Have the solver reduce several components to one that behaves alike.',
      ['aggregation', 'symbolic'],
      ['number', 'expression'],
    ),
    move(
      'Series, parallel and balance',
      "Ask about one component's share of a current, a voltage or a force.",
      ['multi-hop', 'comparison', 'extrema'],
      ['number', 'fraction', 'list', 'category'],
    ),
    move(
      'State toggling',
      'Open, close or reverse something, and ask what then happens, or in how many settings it does.',
      ['counterfactual', 'counting'],
      ['number', 'list', 'boolean'],
    ),
    move(
      'Conservation',
      'Use a balance of energy, charge, momentum or flow to fix an unknown or meet a target.',
      ['constraint', 'inverse'],
      ['number'],
    ),
    move(
      'Adding or removing a part',
      'Add, remove or replace one component, and ask how another is affected.',
      ['counterfactual'],
      ['number', 'fraction'],
    ),
    move(
      'Input and output',
      'Have the solver derive how an output depends on an input through the whole system.',
      ['symbolic', 'rate'],
      ['expression', 'equation', 'number'],
    ),
  ],
}
