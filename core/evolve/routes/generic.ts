import { move, type Family } from './route'

/** For an image that the router is unsure of. Its moves are the six operators of figure 2. */
export const generic: Family = {
  title: 'Generic',
  shows: 'anything that fits no other route',
  evidence: 'at least two things that are plainly visible',
  rejects: [
    'anything that must be estimated, or known from elsewhere',
    'a part of the image that cannot be named beyond doubt',
  ],
  readings: 'exact',
  moves: [
    move(
      'Decompose',
      'Find the smaller questions that the image answers, and ask one thing that needs them all.',
      ['aggregation', 'comparison'],
      ['number', 'fraction'],
    ),
    move(
      'Rephrase',
      "Come at the seed's subject from another side, such as its complement or a changed case, so that new working is needed.",
      ['comparison', 'counterfactual'],
      ['number', 'boolean'],
    ),
    move(
      'Constrain',
      'Add a condition, or tighten one, that the solver must test against the image.',
      ['constraint', 'counting'],
      ['number', 'list'],
    ),
    move(
      'Multi-hop',
      "Make the seed's result the first step of a longer chain.",
      ['multi-hop'],
      ['number', 'category'],
    ),
    move(
      'Inverse solve',
      'Give an outcome, and ask for what would bring it about.',
      ['inverse'],
      ['number'],
    ),
    move(
      'Visual grounding',
      'Replace names and values by references to place, colour or shape, and bring in more of the image.',
      ['multi-hop', 'extrema'],
      ['number', 'category'],
    ),
  ],
}
