import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { useState } from 'react'
import { joinLink } from '@/core/access/account'
import { roles, roleSchema } from '@/core/access/roles'
import { Form } from '../account/form'
import { useTRPC, type Outputs } from '../shell/api'
import { useMe } from '../shell/me'
import { Badge } from '../ui/badge'
import { Button } from '../ui/button'
import { Confirm } from '../ui/confirm'
import { Field, textIn } from '../ui/field'
import { words } from '../ui/format'
import { Notice } from '../ui/notice'
import { Card } from '../ui/page'
import { Awaiting } from '../ui/placeholder'
import { ShownOnce } from './shown-once'

const roleOptions = roles.map((role) => (
  <option key={role} value={role}>
    {words(role)}
  </option>
))

function useRefresh() {
  const [trpc, queries] = [useTRPC(), useQueryClient()]
  return { onSuccess: () => queries.invalidateQueries(trpc.people.pathFilter()) }
}

function LinkDialog({ name, token, onClose }: { name: string; token: string; onClose(): void }) {
  const link = joinLink(location.origin, token)
  return (
    <ShownOnce title={`A link for ${name}`} label="Link" secret={link} onClose={onClose}>
      Send it to them alone: whoever opens it chooses their password. It works once, within seven
      days.
    </ShownOnce>
  )
}

function PersonRow({ name, role, status }: Outputs['people']['list'][number]) {
  const [{ people }, refresh, isMe] = [useTRPC(), useRefresh(), useMe().name === name]
  const [removing, setRemoving] = useState(false)
  const after = isMe ? { onSuccess: () => location.reload() } : refresh
  const setRole = useMutation(people.setRole.mutationOptions(after))
  const remove = useMutation(people.remove.mutationOptions(after))
  const link = useMutation(people.newLink.mutationOptions(refresh))
  const { error } = [setRole, remove, link].reduce((a, b) =>
    a.submittedAt > b.submittedAt ? a : b,
  )
  return (
    <li aria-label={name} className="space-y-2 px-4 py-2">
      <div className="flex items-center gap-2">
        <span className="truncate font-medium">{name}</span>
        {isMe && <Badge>You</Badge>}
        {status !== 'active' && <Badge tone={role ? 'warn' : 'neutral'}>{words(status)}</Badge>}
        <span className="flex-1" />
        {role && (
          <select
            aria-label={`Role of ${name}`}
            className="control w-32 shrink-0"
            value={setRole.isPending ? setRole.variables.role : role}
            onChange={({ target }) =>
              setRole.mutate({ name, role: roleSchema.parse(target.value) })
            }
          >
            {roleOptions}
          </select>
        )}
        <Button busy={link.isPending} onClick={() => link.mutate({ name })}>
          {role ? 'New link' : 'Invite back'}
        </Button>
        {role && (
          <Button variant="danger" busy={remove.isPending} onClick={() => setRemoving(true)}>
            Remove
          </Button>
        )}
      </div>
      {error && <Notice tone="bad">{error.message}</Notice>}
      {link.data && <LinkDialog name={name} token={link.data} onClose={link.reset} />}
      {removing && (
        <Confirm
          title={`Remove ${name}?`}
          action="Remove"
          onConfirm={() => remove.mutate({ name })}
          onClose={() => setRemoving(false)}
        >
          Their password, sessions and API tokens stop working at once. Their reviews are kept.
        </Confirm>
      )}
    </li>
  )
}

function InviteForm() {
  const invite = useMutation(useTRPC().people.invite.mutationOptions(useRefresh()))
  const send = (form: HTMLFormElement) =>
    invite.mutate(
      { name: textIn(form, 'invitee'), role: roleSchema.parse(textIn(form, 'role')) },
      { onSuccess: () => form.reset() },
    )
  return (
    <div className="border-t p-4">
      <Form inline action="Invite" mutation={invite} onSubmit={send}>
        <Field label="New person’s name" hint="Reviews that already carry this name become theirs">
          <input name="invitee" required maxLength={60} autoComplete="off" />
        </Field>
        <Field label="Role" hint="Viewers read, reviewers also rule, and admins do the rest">
          <select name="role" defaultValue="reviewer">
            {roleOptions}
          </select>
        </Field>
      </Form>
      {invite.data && (
        <LinkDialog name={invite.variables.name} token={invite.data} onClose={invite.reset} />
      )}
    </div>
  )
}

export function PeopleCard() {
  const people = useQuery(useTRPC().people.list.queryOptions())
  return (
    <Card title="People" flush>
      {people.data ? (
        <ul className="divide-y">
          {people.data.map((person) => (
            <PersonRow key={person.name} {...person} />
          ))}
        </ul>
      ) : (
        <Awaiting what="people" query={people} />
      )}
      <InviteForm />
    </Card>
  )
}
