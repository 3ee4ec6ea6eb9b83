import { useMutation, useQueryClient } from '@tanstack/react-query'
import type { FormEvent } from 'react'
import { useTRPC } from '../shell/api'
import { Button } from '../ui/button'
import { Field, textIn } from '../ui/field'
import { Notice } from '../ui/notice'

export function EndpointForm() {
  const [trpc, queries] = [useTRPC(), useQueryClient()]
  const save = useMutation(
    trpc.endpoints.save.mutationOptions({
      onSuccess: () => queries.invalidateQueries(trpc.endpoints.pathFilter()),
    }),
  )

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault()
    const form = event.currentTarget
    const text = (name: string) => textIn(form, name)
    save.mutate(
      {
        name: text('name'),
        baseUrl: text('baseUrl'),
        model: text('model'),
        apiKey: text('apiKey'),
      },
      { onSuccess: () => form.reset() },
    )
  }

  return (
    // POST, so that a form sent before its script has loaded never puts the key in an address.
    <form method="post" onSubmit={submit} autoComplete="off" className="flex flex-col gap-4">
      <div className="grid grid-cols-2 gap-3">
        <Field label="Name" hint="How it is listed when you launch a run">
          <input name="name" required />
        </Field>
        <Field label="Base URL" hint="The address before /chat/completions">
          <input name="baseUrl" required inputMode="url" placeholder="http://localhost:8000/v1" />
        </Field>
        <Field label="Model" hint="It must take images">
          <input name="model" required spellCheck={false} />
        </Field>
        <Field
          label="API key"
          hint="Optional. Kept in the data folder, and never sent back to a browser"
        >
          <input name="apiKey" type="password" autoComplete="new-password" />
        </Field>
      </div>
      {save.error && <Notice tone="bad">{save.error.message}</Notice>}
      <Button type="submit" variant="primary" className="self-start" busy={save.isPending}>
        Add endpoint
      </Button>
    </form>
  )
}
