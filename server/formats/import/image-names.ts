// A row names an image by one string: a path, a URL, its bytes in base64, or a part of a file.

/** Stands in `missingImages` for the image of a row that names none. */
export const UNNAMED_IMAGE = '(none named)'

const DATA_URI = /^data:[^,]{0,200};base64,/i
/** How JPEG, PNG, GIF, WebP and TIFF files begin in base64. */
const BARE_BASE64 = /^(?:\/9j\/|iVBORw0K|R0lGOD|UklGR|SUkqA|TU0AK)[\w+/\s=]{40}/
const PACKED = /^(.*)#bytes=(\d+)\+(\d+)$/s

export const isEmbedded = (name: string): boolean => DATA_URI.test(name) || BARE_BASE64.test(name)

export const embeddedBytes = (name: string): Buffer =>
  Buffer.from(name.slice(DATA_URI.exec(name)?.[0].length), 'base64')

export const isUrl = (name: string): boolean => /^(?!file:)[a-z][a-z\d+.-]+:\/\//i.test(name)

export interface ByteRange {
  start: number
  size: number
}

/** The released evolution scripts keep many images in one file. */
export const packedImageName = (file: string, start: number, size: number): string =>
  `${file}#bytes=${start}+${size}`

export function fileAndRange(name: string): [string, ByteRange?] {
  const [, file, start, size] = PACKED.exec(name) ?? []
  return file ? [file, { start: Number(start), size: Number(size) }] : [name]
}
