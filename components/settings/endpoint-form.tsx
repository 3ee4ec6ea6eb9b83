import { useMutation, useQueryClient } from '@tanstack/react-query'
import { useState, type FormEvent } from 'react'
import { presets, presetSchema, type PresetName } from '@/core/presets'
import { useTRPC } from '../shell/api'
import { Button } from '../ui/button'
import { Field, numberIn, textIn } from '../ui/field'
import { Notice } from '../ui/notice'

export function EndpointForm() {
  const [trpc, queries] = [useTRPC(), useQueryClient()]
  const [preset, setPreset] = useState<PresetName>('other')
  const save = useMutation(
    trpc.endpoints.save.mutationOptions({
      onSuccess: () => queries.invalidateQueries(trpc.endpoints.pathFilter()),
    }),
  )

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault()
    const form = event.currentTarget
    const text = (name: string) => textIn(form, name)
    const [prompt, completion] = [numberIn(form, 'prompt'), numberIn(form, 'completion')]
    const unpriced = prompt === undefined && completion === undefined
    save.mutate(
      {
        name: text('name'),
        baseUrl: text('baseUrl'),
        model: text('model'),
        apiKey: text('apiKey'),
        // Left open, the server goes by the address.
        preset: preset === 'other' ? undefined : preset,
        prices: unpriced ? undefined : { prompt: prompt!, completion: completion! },
      },
      {
        onSuccess: () => {
          form.reset()
          setPreset('other')
        },
      },
    )
  }

  return (
    // POST, so that a form sent before its script has loaded never puts the key in an address.
    <form method="post" onSubmit={submit} autoComplete="off" className="flex flex-col gap-4">
      <div className="grid grid-cols-2 gap-3">
        <Field label="Name" hint="How it is listed when you launch a run">
          <input name="name" required />
        </Field>
        <Field label="Kind of server" hint={presets[preset].advice}>
          <select
            value={preset}
            onChange={({ target }) => setPreset(presetSchema.parse(target.value))}
          >
            {Object.entries(presets).map(([name, { label }]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Base URL" hint="The address before /chat/completions">
          <input
            key={preset}
            defaultValue={presets[preset].baseUrl}
            name="baseUrl"
            required
            inputMode="url"
            placeholder="http://localhost:8000/v1"
          />
        </Field>
        <Field label="Model" hint="It must take images">
          <input name="model" required spellCheck={false} />
        </Field>
        <Field
          label="API key"
          hint="Optional. Kept by the server, and never sent back to a browser"
        >
          <input name="apiKey" type="password" autoComplete="new-password" />
        </Field>
        <div className="grid grid-cols-2 gap-3">
          <Field label="Prompt price" hint="Optional. US dollars for a million tokens">
            <input name="prompt" type="number" min={0} step="any" />
          </Field>
          <Field label="Completion price">
            <input name="completion" type="number" min={0} step="any" />
          </Field>
        </div>
      </div>
      {save.error && <Notice tone="bad">{save.error.message}</Notice>}
      <Button type="submit" variant="primary" className="self-start" busy={save.isPending}>
        Add endpoint
      </Button>
    </form>
  )
}
