export const percent = (share: number): string => `${+(share * 100).toPrecision(4)}%`

/** Rounded up, so that a printed bound is still one. */
export const atMost = (share: number): string => `${Math.ceil(+(share * 10_000).toFixed(6)) / 100}%`
