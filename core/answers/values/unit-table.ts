/** A unit's size in the base units of its dimension, then its symbols and its names. */
type Row = [size: string, symbols: string, names: string]

const metric = (symbol: string, names: string, prefixes: Record<string, string>): Row[] => [
  ['1', symbol, names],
  ...Object.entries(prefixes).map(([prefix, size]): Row => {
    const prefixed = names.split(' ').map((name) => prefix + name)
    return [size, (prefix === 'mega' ? 'M' : prefix[0]) + symbol, prefixed.join(' ')]
  }),
]
const milli = { milli: '0.001' }
const kilo = { kilo: '1000' }

/** Keyed by dimension. A power after the name makes areas and volumes convert with lengths. */
export const unitTable: Record<string, Row[]> = {
  length: [
    ...metric('m', 'metre meter', { ...kilo, deci: '0.1', centi: '0.01', ...milli }),
    ['0.000001', 'um', 'micrometre micrometer micron'],
    ['0.000000001', 'nm', 'nanometre nanometer'],
    ['0.0254', 'in', 'inch inches'],
    ['0.3048', 'ft', 'foot feet'],
    ['0.9144', 'yd', 'yard'],
    ['1609.344', 'mi', 'mile'],
  ],
  'length^2': [
    ['10000', 'ha', 'hectare'],
    ['4046.8564224', '', 'acre'],
  ],
  'length^3': [
    ['0.001', 'L l', 'litre liter'],
    ['0.000001', 'mL ml cc', 'millilitre milliliter'],
    ['0.003785411784', 'gal', 'gallon'],
  ],
  mass: [
    ...metric('g', 'gram gramme', { ...kilo, ...milli }),
    ['1000000', '', 'tonne'],
    ['453.59237', 'lb lbs', 'pound'],
    ['28.349523125', 'oz', 'ounce'],
  ],
  time: [
    ...metric('s', 'second sec', milli),
    ['60', 'min mins', 'minute'],
    ['3600', 'h hr hrs', 'hour'],
    ['86400', '', 'day'],
    ['604800', '', 'week'],
  ],
  // Months vary in length, so they convert to years and not to days.
  month: [
    ['1', '', 'month'],
    ['12', 'yr yrs', 'year'],
  ],
  'length time^-1': [
    ['0.44704', 'mph', ''],
    ['5/18', 'kph', ''],
  ],
  degree: [['1', '° deg', 'degree']],
  radian: [['1', 'rad', 'radian']],
  percent: [['1', '% pct', 'percent percentage']],
  celsius: [['1', '°C', 'celsius']],
  fahrenheit: [['1', '°F', 'fahrenheit']],
  kelvin: [['1', 'K', 'kelvin']],
  dollar: [
    ['1', '$ USD', 'dollar'],
    ['0.01', '¢', 'cent'],
  ],
  euro: [['1', '€ EUR', 'euro']],
  sterling: [['1', '£ GBP', '']],
  yuan: [['1', '¥ RMB', 'yuan']],
  force: metric('N', 'newton', kilo),
  energy: metric('J', 'joule', kilo),
  power: metric('W', 'watt', kilo),
  voltage: metric('V', 'volt', { ...kilo, ...milli }),
  current: metric('A', 'ampere amp', milli),
  frequency: metric('Hz', 'hertz', { ...kilo, mega: '1000000' }),
  pressure: metric('Pa', 'pascal', kilo),
  resistance: [
    ['1', '', 'ohm'],
    ['1000', '', 'kilohm'],
  ],
  amount: [['1', 'mol', 'mole']],
}

/** Longer names come first where one holds another. */
export const chineseUnits: Record<string, string> = {
  平方: 'square',
  立方: 'cubic',
  千米: 'km',
  公里: 'km',
  分米: 'dm',
  厘米: 'cm',
  毫米: 'mm',
  米: 'm',
  千克: 'kg',
  公斤: 'kg',
  克: 'g',
  毫升: 'mL',
  升: 'L',
  小时: 'h',
  分钟: 'min',
  秒: 's',
  天: 'day',
  度: '°',
  元: 'yuan',
}
