import { useHotkeys } from 'react-hotkeys-hook'
import { OFFSTAGE, useIsOffstage } from '../ui/layer'

export type KeyMap = Record<string, ((event: KeyboardEvent) => void) | undefined | false>

export const onArrows = (
  move: (by: { x: number; y: number }, event: KeyboardEvent) => void,
): KeyMap => ({
  arrowleft: (event) => move({ x: -1, y: 0 }, event),
  arrowright: (event) => move({ x: 1, y: 0 }, event),
  arrowup: (event) => move({ x: 0, y: -1 }, event),
  arrowdown: (event) => move({ x: 0, y: 1 }, event),
})

const TAKES_KEYS = `:is(form, [role=dialog], [role=menu]):not(${OFFSTAGE})`

/**
 * Binds keys by the character that they type, so that `?` and `[` work on every layout. Held keys,
 * shortcuts, and keys that belong to a form, a menu or a dialog do nothing, nor do the keys of a
 * part that is out of sight.
 */
export function useKeys(keys: KeyMap, { inDialog = false } = {}): void {
  const isOffstage = useIsOffstage()
  useHotkeys(
    '*',
    (event) => {
      const action = keys[event.key.toLowerCase()]
      // Some layouts type a bracket with AltGr or Option, which are no shortcut then.
      const typesSign = event.altKey && /^[[\]?/]$/.test(event.key)
      const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !typesSign)
      if (!action || shortcut || event.repeat || event.defaultPrevented) return
      if (isOffstage() || (!inDialog && document.querySelector(TAKES_KEYS))) return
      event.preventDefault()
      action(event)
    },
    { ignoreModifiers: true },
  )
}
