import { move, type Family } from './route'

export const document: Family = {
  title: 'Document',
  shows: 'pages, slides, receipts or signs, with text, formulas or captions',
  evidence: 'text in separate parts of the page, and the layout that ties it together',
  rejects: [
    'names or numbers that are not on the page, or cannot be read',
    'a reference that fits two places',
    'quoting the passage that holds the answer',
    'a question that the bare words would settle, with their layout lost',
  ],
  readings: 'exact',
  moves: [
    move(
      'Multi-region look-up',
      'Use a fact in one part of the page to find or work with facts in others.',
      ['multi-hop', 'comparison'],
      ['number', 'category'],
    ),
    move(
      'Formula and text',
      "Match a formula's symbols to values or conditions given elsewhere on the page.",
      ['symbolic', 'conversion'],
      ['number', 'expression'],
    ),
    move(
      'Equation extraction',
      'Have the solver read a relation off the page, and solve it under a new condition.',
      ['symbolic', 'inverse', 'counterfactual'],
      ['number', 'equation'],
    ),
    move(
      'Distracting text',
      'Ask about something that has a look-alike on the page, which only its heading or position rules out.',
      ['constraint', 'localization'],
      ['number', 'category'],
    ),
    move(
      'Aggregation by layout',
      'Combine the entries that share a column, a box, an indent or a style.',
      ['aggregation', 'counting', 'extrema'],
      ['number', 'fraction'],
    ),
    move(
      'Cross-reference',
      'Follow a caption, a footnote or a number to the figure or formula that it points to.',
      ['multi-hop', 'localization'],
      ['number', 'category'],
    ),
    move(
      'Variable definition',
      'Have the solver find where a symbol is defined before it can be used.',
      ['multi-hop', 'symbolic'],
      ['number', 'expression'],
    ),
  ],
}

export const scene: Family = {
  title: 'Quantitative scene',
  shows: 'photographs or drawings of things to count, measure or compare',
  evidence: 'clearly visible objects, their attributes and where they stand',
  rejects: [
    'matters of taste, mood or common sense',
    'objects too small, blurred or hidden to be sure of',
    'a colour, size or kind on which two viewers could differ',
    'left and right with no word on whose they are',
  ],
  readings: 'estimated',
  moves: [
    move(
      'Conditional count',
      'Count the objects that meet two or more conditions, one of them spatial or negative.',
      ['constraint', 'counting', 'counterfactual'],
      ['number'],
    ),
    move(
      'Grouping',
      'Sort the objects by an attribute, and compare or choose among the groups.',
      ['comparison', 'extrema', 'aggregation'],
      ['number', 'category', 'list'],
    ),
    move(
      'Size and distance',
      'Compare sizes or distances that differ plainly, or that a visible scale gives.',
      ['comparison', 'extrema'],
      ['category', 'boolean'],
    ),
    move(
      'Partly hidden objects',
      'Count with a stated rule for objects that are partly covered but still unmistakable.',
      ['counting', 'constraint'],
      ['number'],
    ),
    move(
      'Relation chain',
      'Reach an object through two or three spatial relations, each of which fits one object only.',
      ['multi-hop', 'localization'],
      ['category', 'number'],
    ),
    move(
      'Scene to arithmetic',
      'Give each kind of object a price, a weight or a score, or use a visible reading, and calculate from the scene.',
      ['aggregation', 'inverse', 'conversion', 'symbolic'],
      ['number', 'expression'],
    ),
    move(
      'Visible ratio',
      'Ask what share of one visible group also belongs to another.',
      ['comparison', 'constraint'],
      ['fraction'],
    ),
  ],
}

export const panels: Family = {
  title: 'Several panels',
  shows: 'several panels, views or moments that must be read together',
  evidence: 'details from at least two panels, each named by its label or its place',
  rejects: [
    'a change that no panel shows',
    'an order of panels that is neither shown nor stated',
    'events before, between or after the panels',
  ],
  readings: 'estimated',
  moves: [
    move(
      'Cross-panel change',
      'Measure how something differs from one panel to another.',
      ['comparison', 'rate', 'extrema'],
      ['number', 'fraction', 'category'],
    ),
    move(
      'Temporal order',
      'Have the solver order the panels by something that changes in them.',
      ['comparison'],
      ['list'],
    ),
    move(
      'State transition',
      'Have the solver infer the step between two panels, and apply or undo it.',
      ['multi-hop', 'inverse'],
      ['number', 'category'],
    ),
    move(
      'Same and different',
      'Ask what the panels share, or which of them break a rule that the others keep.',
      ['constraint', 'localization', 'counting'],
      ['list', 'category', 'number'],
    ),
    move(
      'Aggregate over views',
      'Combine amounts from several panels, with nothing counted twice.',
      ['aggregation'],
      ['number', 'fraction'],
    ),
    move(
      'Counterfactual step',
      'Suppose that one of the changes shown were skipped or repeated.',
      ['counterfactual'],
      ['number', 'boolean'],
    ),
    move(
      'Consistent views',
      'Ask whether views can be of the same thing, or what they fix together.',
      ['constraint', 'multi-hop'],
      ['boolean', 'number'],
    ),
  ],
}
