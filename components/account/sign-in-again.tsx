import { useQueryClient } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { SESSION_EVENT } from '../shell/api'
import { useMe } from '../shell/me'
import { Dialog } from '../ui/dialog'
import { SignInForm } from './sign-in-form'

/** Over the page, so that a session's end costs nothing that was typed or is waiting. */
export function SignInAgain() {
  const [me, queries] = [useMe(), useQueryClient()]
  const [isOut, setOut] = useState(false)
  useEffect(() => {
    const follow = (event: Event) => setOut((event as CustomEvent<boolean>).detail)
    addEventListener(SESSION_EVENT, follow)
    return () => removeEventListener(SESSION_EVENT, follow)
  }, [])
  if (!isOut) return null

  function resume(name: string) {
    // Nothing that was loaded for one reviewer may be shown to the next.
    if (name !== me.name) return location.reload()
    setOut(false)
    void queries.refetchQueries({ predicate: ({ state }) => state.status === 'error' })
  }
  return (
    <Dialog title="Sign in again" onClose={() => setOut(false)}>
      <p className="mb-3 text-soft">
        This browser is no longer signed in as {me.name}. Unsaved verdicts wait here until it is.
      </p>
      <SignInForm name={me.name} onDone={resume} />
    </Dialog>
  )
}
