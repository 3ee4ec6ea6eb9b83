import { useHotkeys } from 'react-hotkeys-hook'

export type KeyMap = Record<string, ((event: KeyboardEvent) => void) | undefined | false>

/**
 * Binds keys by the character that they type, so that `?` and `[` work on every layout. Held keys,
 * shortcuts, and keys that belong to a form, a menu or a dialog do nothing.
 */
export function useKeys(keys: KeyMap, { inDialog = false } = {}): void {
  useHotkeys(
    '*',
    (event) => {
      const action = keys[event.key.toLowerCase()]
      // Some layouts type a bracket with AltGr or Option, which are no shortcut then.
      const typesSign = event.altKey && /^[[\]?/]$/.test(event.key)
      const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !typesSign)
      if (!action || shortcut || event.repeat || event.defaultPrevented) return
      if (!inDialog && document.querySelector('form, [role=dialog], [role=menu]')) return
      event.preventDefault()
      action(event)
    },
    { ignoreModifiers: true },
  )
}
