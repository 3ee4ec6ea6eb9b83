import clsx from 'clsx'
import { useSyncExternalStore, type ReactNode } from 'react'
import { PASSWORD_LENGTH } from '@/core/access/account'
import { Button } from '../ui/button'
import { Field } from '../ui/field'
import { Notice } from '../ui/notice'

interface Props {
  action: string
  mutation: { isPending: boolean; error: { message: string } | null }
  /** Sets the fields and the button on one line. */
  inline?: boolean
  onSubmit(form: HTMLFormElement): void
  children: ReactNode
}

const neverChanges = () => () => {}

export function Form({ action, mutation, inline, onSubmit, children }: Props) {
  // Until its script runs, the browser itself would send the form, password and all.
  const isReady = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  )
  return (
    <form
      method="post"
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit(event.currentTarget)
      }}
    >
      <div className={clsx('flex gap-3', inline ? 'items-start *:not-last:flex-1' : 'flex-col')}>
        {children}
        <Button
          type="submit"
          variant={inline ? 'plain' : 'primary'}
          className={inline ? 'mt-5.25' : 'mt-1'}
          busy={mutation.isPending}
          disabled={!isReady}
        >
          {action}
        </Button>
      </div>
      {mutation.error && <Notice tone="bad">{mutation.error.message}</Notice>}
    </form>
  )
}

export function NewPasswordField({ label }: { label: string }) {
  return (
    <Field label={label} hint={`At least ${PASSWORD_LENGTH.min} characters`}>
      <input
        name="newPassword"
        type="password"
        required
        minLength={PASSWORD_LENGTH.min}
        autoComplete="new-password"
      />
    </Field>
  )
}
