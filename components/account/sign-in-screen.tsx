'use client'

import { DoorPage } from './door-page'
import { SignInForm } from './sign-in-form'

/** Put after our own origin, a path can lead nowhere else. */
function goOn() {
  const next = new URLSearchParams(location.search).get('next')
  location.replace(location.origin + (next?.startsWith('/') ? next : '/'))
}

export function SignInScreen() {
  return (
    <DoorPage title="Sign in">
      <SignInForm onDone={goOn} />
    </DoorPage>
  )
}
