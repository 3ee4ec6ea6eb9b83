/** Ordered pairs of these values that differ. */
function differingPairs(values: readonly string[]): number {
  const counts = new Map<string, number>()
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1)
  return [...counts.values()].reduce((pairs, count) => pairs - count ** 2, values.length ** 2)
}

/**
 * Krippendorff's alpha for nominal values, over the units that have two or more. It is null where
 * all values are the same, since chance would then agree as well.
 */
export function agreementOf(all: readonly (readonly string[])[]) {
  const units = all.filter((values) => values.length > 1)
  const values = units.flat()
  const observed = units.reduce((sum, unit) => sum + differingPairs(unit) / (unit.length - 1), 0)
  const byChance = differingPairs(values) / (values.length - 1)
  return {
    samples: units.length,
    agreed: units.filter((unit) => differingPairs(unit) === 0).length,
    alpha: byChance > 0 ? 1 - observed / byChance : null,
  }
}
