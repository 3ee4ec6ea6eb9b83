import { move, type Family } from './route'

export const chart: Family = {
  title: 'Statistical chart',
  shows: 'bar, line, pie, scatter or similar charts of data',
  evidence: 'plotted values, each tied to its axis label and its legend entry',
  rejects: [
    'anything that the title or a printed total answers',
    'forecasts, causes, or values outside the plotted range',
    'a series whose colour or marker cannot be told from another',
    'an exact result from values that are neither printed nor on a grid line',
  ],
  readings: 'estimated',
  moves: [
    move(
      'Cross-series comparison',
      'Set series or groups against each other, by a gap or a ratio that is not drawn.',
      ['comparison', 'multi-hop', 'inverse'],
      ['number', 'fraction', 'category', 'boolean'],
    ),
    move(
      'Ranking',
      'Order or search the items by a derived quantity, such as a gap, a share or a change.',
      ['extrema', 'comparison', 'localization'],
      ['category', 'list', 'number'],
    ),
    move(
      'Group aggregate',
      'Total or average a group that the solver must pick out, perhaps after a change or toward a target.',
      ['aggregation', 'constraint', 'counterfactual', 'inverse'],
      ['number', 'fraction'],
    ),
    move(
      'Rate of change',
      'Ask how fast values change between positions, or where that pace changes most.',
      ['rate', 'extrema'],
      ['number', 'fraction', 'category'],
    ),
    move(
      'Interpolation',
      'On a continuous axis, ask about a value between two plotted points, or where a level is crossed.',
      ['interpolation'],
      ['number'],
    ),
    move(
      'Scale conversion',
      'Turn shares into amounts or angles, or apply the unit, multiplier or logarithmic scale of an axis.',
      ['conversion'],
      ['number'],
    ),
    move(
      'Conditional trend',
      'Keep the items or steps that meet a condition, such as a rise or a value above the mean, and ask about those.',
      ['constraint', 'counting'],
      ['number', 'list', 'boolean'],
    ),
    move(
      'Comparison with a margin',
      'State a margin of error, or use the one drawn, and ask which differences survive it.',
      ['constraint', 'comparison'],
      ['list', 'boolean', 'number'],
    ),
  ],
}

export const table: Family = {
  title: 'Table',
  shows: 'rows and columns under headers',
  evidence: 'cells, each found by its row and its column header',
  rejects: [
    'rows, columns or totals that the table lacks',
    'a description of a row that, through a tie, fits two',
    'facts about the items that the table does not give',
    'a sum over cells that are hidden, cut off or blank, or that counts a subtotal twice',
  ],
  readings: 'exact',
  moves: [
    move(
      'Row and column join',
      'Use what is found in one row or column, or worked out from it, to choose which cells to read next.',
      ['multi-hop'],
      ['number', 'category'],
    ),
    move(
      'Multi-cell aggregate',
      'Combine cells from several rows or columns, as they stand or after a stated change.',
      ['aggregation', 'counterfactual', 'symbolic'],
      ['number', 'fraction', 'expression'],
    ),
    move(
      'Conditional filter',
      'Keep the rows that meet one or two conditions on their cells, and ask about those.',
      ['constraint', 'counting'],
      ['number', 'list', 'fraction'],
    ),
    move(
      'Subtotal and share',
      'Ask about a subtotal that is not printed, its share of a whole, or its change.',
      ['aggregation', 'comparison', 'rate'],
      ['number', 'fraction'],
    ),
    move(
      'Rank',
      'Order or search the rows by a quantity derived from two or more cells.',
      ['extrema', 'comparison'],
      ['category', 'list', 'number'],
    ),
    move(
      'Unit normalisation',
      'Bring cells to one unit or one base, such as a price for each item, before they are combined.',
      ['conversion', 'comparison'],
      ['number', 'category'],
    ),
    move(
      'Check against totals',
      'Test the cells against a printed or stated total, or ask what an entry must be to reach it.',
      ['inverse', 'constraint', 'localization'],
      ['number', 'boolean', 'category'],
    ),
  ],
}

export const uncertainty: Family = {
  title: 'Plot with uncertainty',
  shows: 'plots with error bars, confidence bands or noisy measurements',
  evidence: 'the ends of the error bars or bands, read against the axis',
  rejects: [
    'an exact value where the spread or the ticks do not allow one',
    'ends so close that it is unclear whether they overlap',
    'significance by a test, or a meaning of the bars, that is not stated',
  ],
  readings: 'uncertain',
  moves: [
    move(
      'Comparison of bounds',
      'Compare items at their best or worst case, by the ends of their ranges.',
      ['comparison', 'extrema'],
      ['number', 'category', 'boolean'],
    ),
    move(
      'Interval overlap',
      'Ask which ranges overlap, or about the stretch that they share.',
      ['constraint'],
      ['list', 'coordinate', 'boolean'],
    ),
    move(
      'Clear difference',
      'Define a clear difference as ranges that do not meet, and ask where there is one.',
      ['comparison', 'localization', 'constraint'],
      ['list', 'boolean', 'category'],
    ),
    move(
      'Robust rank',
      'Ask which places in an ordering hold wherever in its range each value lies.',
      ['extrema', 'comparison'],
      ['category', 'list'],
    ),
    move(
      'Approximate reading',
      'Ask about a quantity derived from several approximate readings, such as the width of a band between ticks.',
      ['interpolation', 'aggregation', 'rate'],
      ['number'],
    ),
  ],
}

export const timeline: Family = {
  title: 'Timeline',
  shows: 'timelines, clocks, calendars or schedules',
  evidence: 'the marked times, the durations and their order',
  rejects: [
    'dates or events known from history and not shown',
    'a schedule that can be completed in more than one way',
    'leaving open whether end points count, or whether a time is before or after noon',
  ],
  readings: 'exact',
  moves: [
    move(
      'Total duration',
      'Add up or convert spans whose ends the solver must read.',
      ['aggregation', 'conversion'],
      ['number', 'fraction'],
    ),
    move(
      'Overlap',
      'Compare how long events coincide, or the gaps between them.',
      ['comparison', 'extrema'],
      ['number', 'category'],
    ),
    move(
      'Before and after',
      'Impose rules of order or waiting time, and ask what is earliest, latest or still possible.',
      ['constraint', 'multi-hop'],
      ['number', 'list', 'category'],
    ),
    move(
      'Rate over time',
      'Relate an amount to the time that it takes, with the times read from the image.',
      ['rate'],
      ['number', 'fraction'],
    ),
    move(
      'Missing time',
      'Give a total or a gap, and ask how long after a shown moment an unmarked event must fall.',
      ['inverse'],
      ['number'],
    ),
    move(
      'Conflict',
      'Move, delay or add an event, and ask about the clashes that follow.',
      ['counterfactual', 'counting'],
      ['number', 'list', 'boolean'],
    ),
  ],
}
