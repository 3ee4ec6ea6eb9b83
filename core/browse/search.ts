import { z } from 'zod'

export interface Search {
  /** Each must occur in the question or the source id. Null where only the id is wanted. */
  terms: string[] | null
  /** A sample that matches whatever its text. */
  id?: number
}

/** Words in any order, "a phrase" in its own, `12` as text or an id, and `#12` as an id alone. */
export function parseSearch(search: string): Search {
  const [, hash, digits] = /^(#?)(\d+)$/.exec(search) ?? []
  const id = z.int32().safeParse(Number(digits)).data
  if (hash && id !== undefined) return { terms: null, id }
  const terms = [...search.matchAll(/["“]([^"“”]+)["”]|\S+/g)]
  return { terms: terms.map(([word, phrase]) => phrase ?? word), id }
}
