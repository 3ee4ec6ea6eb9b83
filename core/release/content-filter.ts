import type { Policy } from './policy'

const EMAIL = /[\p{L}\p{N}._%+-]@(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2}/u

/** Questions are full of digits, so a number counts only in a telephone's shape or after its name. */
const PHONE = new RegExp(
  [
    String.raw`(?<![\w)}\]] ?)\+[1-9](?:[ .()-]{0,2}\d){8,14}`,
    String.raw`(?<=[a-z]{2} )\+[1-9](?:[ .()-]{0,2}\d){8,14}`,
    String.raw`\(\d{3}\) ?\d{3}[ .-]\d{4}(?!\d)`,
    String.raw`(?<![\d.-])(?:1[.-])?\d{3}([.-])\d{3}\1\d{4}(?!\d)`,
    String.raw`(?<![\d.,] ?)0\d{1,4}[ -]\d{3,4}[ -]?\d{3,4}(?!\d)`,
    String.raw`(?:\b(?:tel|(?:tele)?phone|mobile|fax|whatsapp|call)\b|电话|手机)[^\d\n]{0,12}\d(?:[ ()-]{0,2}\d){6}`,
  ].join('|'),
  'i',
)

/** In scripts that put spaces between words, a term inside a longer word is another word. */
const IN_WORD = String.raw`[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}]`
const inWord = new RegExp(IN_WORD, 'u')

const plain = (text: string) => text.normalize('NFKC').replace(/\p{Cf}/gu, '')

function patternOf(term: string): string {
  const body = term.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+')
  const before = inWord.test(term.at(0)!) ? `(?<!${IN_WORD})` : ''
  return `${before}${body}${inWord.test(term.at(-1)!) ? `(?!${IN_WORD})` : ''}`
}

/** Says why a policy refuses a text, or else null. */
export function contentFilter({
  blockedTerms,
  excludeContacts,
}: Pick<Policy, 'blockedTerms' | 'excludeContacts'>): (text: string) => string | null {
  const terms = blockedTerms.map(plain).filter(Boolean)
  if (terms.length === 0 && !excludeContacts) return () => null
  const blocked = terms.length > 0 && new RegExp(terms.map(patternOf).join('|'), 'iu')
  return (source) => {
    const text = plain(source)
    if (blocked && blocked.test(text)) return 'Its text holds a blocked term.'
    if (!excludeContacts) return null
    if (EMAIL.test(text)) return 'Its text holds an e-mail address.'
    return PHONE.test(text) ? 'Its text holds a phone number.' : null
  }
}
