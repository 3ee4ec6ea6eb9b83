'use client'

import { skipToken, useMutation, useQuery } from '@tanstack/react-query'
import { useSyncExternalStore } from 'react'
import { withArticle } from '@/core/access/roles'
import { InputError } from '@/core/errors'
import { buttonClass } from '../ui/button'
import { Field, textIn } from '../ui/field'
import { Notice } from '../ui/notice'
import { Loading } from '../ui/placeholder'
import { door } from './door'
import { DoorPage } from './door-page'
import { Form, NewPasswordField } from './form'

function onNewLink(changed: () => void) {
  addEventListener('hashchange', changed)
  return () => removeEventListener('hashchange', changed)
}

function JoinForm({ token, name }: { token: string; name: string | null }) {
  const join = useMutation({
    async mutationFn(form: HTMLFormElement) {
      const password = textIn(form, 'newPassword')
      if (password !== textIn(form, 'again')) throw new InputError('The two passwords differ.')
      await door.join.mutate({ token, password, name: textIn(form, 'name') })
    },
    onSuccess: () => location.replace('/'),
  })
  return (
    <Form action="Set password and sign in" mutation={join} onSubmit={join.mutate}>
      <Field label="Name" hint="You sign in with it, and your reviews carry it. It cannot change.">
        <input
          name="name"
          required
          maxLength={60}
          autoComplete="username"
          defaultValue={name ?? ''}
          readOnly={name !== null}
        />
      </Field>
      <NewPasswordField label="Password" />
      <Field label="Password again">
        <input name="again" type="password" required autoComplete="new-password" />
      </Field>
    </Form>
  )
}

export function JoinScreen() {
  const token = useSyncExternalStore(
    onNewLink,
    () => location.hash.slice(1),
    () => null,
  )
  const { data: link, error } = useQuery({
    queryKey: ['link', token],
    queryFn: token === null ? skipToken : () => door.link.mutate({ token }),
    staleTime: Infinity,
  })
  if (link && token) {
    return (
      <DoorPage title={link.name ? `Join as ${withArticle(link.role)}` : 'Become the first admin'}>
        <JoinForm key={token} token={token} name={link.name} />
      </DoorPage>
    )
  }
  return (
    <DoorPage title="Join">
      {error ? (
        <>
          <Notice tone="bad">{error.message}</Notice>
          <a href="/sign-in" className={buttonClass()}>
            Sign in
          </a>
        </>
      ) : (
        <Loading what="the invitation" />
      )}
    </DoorPage>
  )
}
