import { useState } from 'react'

/** State that starts anew when its subject changes, for parts that are too dear to mount anew. */
export function useStateFor<T>(subject: unknown, initial: T): [T, (value: T) => void] {
  const [kept, keep] = useState({ subject, value: initial })
  if (kept.subject !== subject && kept.value !== initial) keep({ subject, value: initial })
  return [kept.subject === subject ? kept.value : initial, (value) => keep({ subject, value })]
}
