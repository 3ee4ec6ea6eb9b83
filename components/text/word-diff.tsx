import { diffArrays } from 'diff'
import { useMemo } from 'react'

/** Past this many changed words, two texts are shown as one replacing the other. */
const MAX_EDITS = 600

/** Also parts scripts that put no spaces between their words. */
const wordsOf = (text: string) =>
  Array.from(new Intl.Segmenter('en', { granularity: 'word' }).segment(text), (s) => s.segment)

/** Two texts side by side, as their source, with the words that only one of them has marked. */
export function WordDiff({ before, after }: { before: string; after: string }) {
  const changes = useMemo(
    () =>
      diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MAX_EDITS }) ?? [
        { value: [before], removed: true, added: false },
        { value: [after], removed: false, added: true },
      ],
    [before, after],
  )
  const side = (own: 'removed' | 'added', Mark: 'del' | 'ins', className: string) => (
    <p className="min-w-0 wrap-anywhere whitespace-pre-line">
      {changes.map((change, index) =>
        change[own] ? (
          <Mark key={index} className={className}>
            {change.value.join('')}
          </Mark>
        ) : (
          !change.added && !change.removed && change.value.join('')
        ),
      )}
    </p>
  )
  return (
    <div className="grid grid-cols-2 gap-4">
      {side('removed', 'del', 'bg-bad/12 decoration-bad/50')}
      {side('added', 'ins', 'bg-good/15 decoration-good/50')}
    </div>
  )
}
