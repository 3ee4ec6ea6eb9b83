const ABBREVIATION =
  /(?:\b(?:[ap]\.m|approx|sq|cu|vs|Mrs?|Ms|Dr|St|Fig|i\.e|e\.g)|^\(?[A-Z]|\\right)\.$/
const BREAK = /\n|[.!?](?=[$*]{0,2}(?:\s|$)|The |Final )|。/g

/** Puts a displayed formula on the line that announces it. */
export const withFormulasInline = (text: string): string =>
  text
    .replace(/\\\[[^]{0,600}?\\\]|\$\$[^$]{0,600}\$\$/g, (formula) => formula.replaceAll('\n', ' '))
    .replace(/(?<=:\*{0,2}|\bis|\bare|[:：为是])\n/g, ' ')

export function sentencesOf(text: string): string[] {
  const sentences: string[] = []
  let from = 0
  for (const { 0: mark, index } of text.matchAll(BREAK)) {
    const upTo = text.slice(Math.max(from, index - 8), index + 1).trimStart()
    if (
      mark === '.' &&
      ABBREVIATION.test(upTo) &&
      !/\.m\. [A-Z]/.test(text.slice(index - 2, index + 3))
    )
      continue
    // In `5!` the mark is a factorial.
    if (mark === '!' && /[\d)]!$/.test(upTo)) continue
    // A question keeps its mark, for it asserts nothing.
    sentences.push(text.slice(from, mark === '?' ? index + 1 : index))
    from = index + 1
  }
  return [...sentences, text.slice(from)]
    .map((sentence) => sentence.replace(/^(?:\${1,2}|\*\*|\\[)\]]) (?=[A-Z][a-z])/, '').trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence))
}
