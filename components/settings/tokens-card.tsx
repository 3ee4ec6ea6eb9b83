import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { Form } from '../account/form'
import { useTRPC } from '../shell/api'
import { Button } from '../ui/button'
import { Field, textIn } from '../ui/field'
import { when } from '../ui/format'
import { Notice } from '../ui/notice'
import { Card } from '../ui/page'
import { ShownOnce } from './shown-once'

export function TokensCard() {
  const [{ tokens }, queries] = [useTRPC(), useQueryClient()]
  const refresh = { onSuccess: () => queries.invalidateQueries(tokens.pathFilter()) }
  const list = useQuery(tokens.list.queryOptions())
  const make = useMutation(tokens.make.mutationOptions(refresh))
  const revoke = useMutation(tokens.revoke.mutationOptions(refresh))
  const error = revoke.error ?? list.error
  const send = (form: HTMLFormElement) =>
    make.mutate({ label: textIn(form, 'label') }, { onSuccess: () => form.reset() })
  return (
    <Card title="Your API tokens" aside="A token acts as you, with your role" flush>
      <ul>
        {list.data?.map(({ id, label, createdAt, usedAt }) => (
          <li key={id} aria-label={label} className="flex items-center gap-3 border-b px-4 py-2">
            <span className="flex-1 truncate font-medium">{label}</span>
            <span className="text-soft">
              Made {when(createdAt)} · {usedAt ? `last used ${when(usedAt)}` : 'never used'}
            </span>
            <Button variant="danger" onClick={() => revoke.mutate({ id })}>
              Revoke
            </Button>
          </li>
        ))}
      </ul>
      <div className="space-y-3 p-4">
        {error && <Notice tone="bad">{error.message}</Notice>}
        <Form inline action="Make token" mutation={make} onSubmit={send}>
          <Field label="What it is for">
            <input name="label" required maxLength={100} autoComplete="off" />
          </Field>
        </Form>
      </div>
      {make.data && (
        <ShownOnce title="Your new token" label="Token" secret={make.data} onClose={make.reset}>
          Send it in the header <code>Authorization: Bearer &lt;token&gt;</code>.
        </ShownOnce>
      )}
    </Card>
  )
}
