import { Search } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { MAX_SEARCH } from '@/core/browse/filter'
import { useKeys } from '../review/use-keys'
import { Kbd } from '../ui/kbd'
import { changeFilter } from './use-view'

const TYPING_PAUSE_MS = 150

export function SearchBox({ search = '' }: { search?: string }) {
  const input = useRef<HTMLInputElement>(null)
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined)
  /** What is typed, while the box has the focus. Otherwise it shows the address's search. */
  const [draft, setDraft] = useState<string>()
  useKeys({ '/': () => input.current?.select() })

  useEffect(() => {
    const drop = () => setDraft(undefined)
    addEventListener('popstate', drop)
    if (location.hash === '#search') input.current?.select()
    return () => {
      removeEventListener('popstate', drop)
      clearTimeout(timer.current)
    }
  }, [])

  function apply(text: string) {
    clearTimeout(timer.current)
    if (text.trim() === search) return
    // Back leaves the search, and does not unspell it.
    changeFilter({ search: text }, search ? 'replaceState' : undefined)
  }
  function applySoon(text: string) {
    clearTimeout(timer.current)
    timer.current = setTimeout(apply, TYPING_PAUSE_MS, text)
  }

  return (
    <div className="relative min-w-32 flex-1">
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint" />
      <input
        ref={input}
        type="search"
        aria-label="Search"
        placeholder="Words, “a phrase”, a source id or #12"
        maxLength={MAX_SEARCH}
        value={draft ?? search}
        className="control peer pr-7 pl-8 text-ellipsis"
        onChange={({ target, nativeEvent }) => {
          setDraft(target.value)
          if (!(nativeEvent as InputEvent).isComposing) applySoon(target.value)
        }}
        onCompositionEnd={({ currentTarget }) => applySoon(currentTarget.value)}
        onBlur={({ target }) => {
          apply(target.value)
          setDraft(undefined)
        }}
        onKeyDown={({ key, nativeEvent, currentTarget }) => {
          if (key === 'Enter' && !nativeEvent.isComposing) currentTarget.blur()
        }}
      />
      <span className="pointer-events-none absolute top-1.5 right-2 hidden text-faint peer-placeholder-shown:block">
        <Kbd>/</Kbd>
      </span>
    </div>
  )
}
