/** PostgreSQL refuses NUL and lone surrogates, which files and models both produce. */
export const storable = (text: string): string => text.toWellFormed().replaceAll('\0', '')

function isStorable(value: unknown): boolean {
  if (typeof value === 'string') return value.isWellFormed() && !value.includes('\0')
  if (typeof value !== 'object' || value === null) return true
  if (Array.isArray(value)) return value.every(isStorable)
  return Object.keys(value).every(isStorable) && Object.values(value).every(isStorable)
}

/** The same for every key and text in a value. One that needs no change is not copied. */
export function allStorable<Value>(value: Value): Value {
  if (isStorable(value)) return value
  if (typeof value === 'string') return storable(value) as Value
  if (Array.isArray(value)) return value.map(allStorable) as Value
  return Object.fromEntries(
    Object.entries(value as object).map(([key, inner]) => [storable(key), allStorable(inner)]),
  ) as Value
}
