const FILE = String.raw`.{1,500}?\.(?:png|jpe?g|webp|gif)\b`
const SAVED = new RegExp(` saved to ${FILE}.*`)
const LOOKED_AT = new RegExp(String.raw`^[A-Z][a-z ]{1,40} on ${FILE} bbox=\[[\d, ]*\][^:]*: `)

/** A tool's summary without the file names and coordinates that imported ones begin or end with. */
export const toolGist = (summary: string): string =>
  summary.replace(SAVED, '').replace(LOOKED_AT, '')
