export const INK = '#1f2937'
export const MUTED = '#556070'
export const RULE = '#dde2e8'
export const PAPER = '#ffffff'

/** Each hue as a line, as a fill, and as a tint that text can stand on. In colour-wheel order. */
export const hues = [
  { line: '#1d4ed8', fill: '#5b8def', tint: '#e3ecfd' },
  { line: '#0f766e', fill: '#3bb3a4', tint: '#dcf4f0' },
  { line: '#4d7c0f', fill: '#8bbf4d', tint: '#ebf5dc' },
  { line: '#c2410c', fill: '#f2934f', tint: '#fdebdc' },
  { line: '#be185d', fill: '#e874a3', tint: '#fce6ef' },
  { line: '#6d28d9', fill: '#9b7be8', tint: '#ede7fc' },
] as const
export type Hue = (typeof hues)[number]
