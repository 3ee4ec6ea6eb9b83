/** Trainers count each of these as a medium that the row must supply. */
const MEDIA_TAG = /<(image|video|audio)[ _]?(\d{0,3})>/gi
/** A tokeniser reads `<|image_pad|>` or `<|im_end|>` as a control token, even in a question. */
const CONTROL_TOKEN = /<\|(\w{1,40})\|>/g

/** Rewrites tags as words in brackets: `<image2>` becomes `[image 2]`. */
export function neutralise(text: string, imageCount: number): string {
  let unnumbered = 0
  return text.replace(CONTROL_TOKEN, '[$1]').replace(MEDIA_TAG, (_, kind: string, number: string) =>
    // With one image, every number points into that one.
    kind.toLowerCase() === 'image' && imageCount > 1
      ? `[image ${number || ++unnumbered}]`
      : `[${kind.toLowerCase()}]`,
  )
}

const TAG = String.raw`<image[ _]?\d{0,3}>`
const LEADING = new RegExp(String.raw`^(?:${TAG}\s*)+`)
const TRAILING = new RegExp(String.raw`(?<=[.?!。？！\n]) {0,4}(?:${TAG}\s{0,4}){1,64}$`)

/** Also drops the tags that stand before or after the sentences and only say where a picture went. */
export function neutraliseQuestion(question: string, imageCount: number): string {
  const text = question.trim()
  const lead = LEADING.exec(text)?.[0] ?? ''
  const rest = text.slice(lead.length)
  // "<image1> shows a cube" needs its subject, and tags further on count from the first.
  const needed =
    (!lead.includes('\n') && /^[\p{Ll},:]/u.test(rest)) ||
    (imageCount > 1 && rest.includes('<image>'))
  const whole = needed ? text : rest
  // With several images, a last tag may be the picture of a last option or figure.
  const trimmed = imageCount > 1 ? whole : whole.replace(TRAILING, '')
  return neutralise(trimmed.trimEnd(), imageCount)
}
