import { useMutation } from '@tanstack/react-query'
import { Field, textIn } from '../ui/field'
import { door } from './door'
import { Form } from './form'

export function SignInForm({ name, onDone }: { name?: string; onDone(name: string): void }) {
  const signIn = useMutation({
    mutationFn: (form: HTMLFormElement) =>
      door.signIn.mutate({ name: textIn(form, 'name'), password: textIn(form, 'password') }),
    onSuccess: (person) => onDone(person.name),
  })
  return (
    <Form action="Sign in" mutation={signIn} onSubmit={signIn.mutate}>
      <Field label="Name">
        <input name="name" required autoFocus={!name} autoComplete="username" defaultValue={name} />
      </Field>
      <Field label="Password" hint="If you have forgotten it, ask an admin for a new link.">
        <input
          name="password"
          type="password"
          required
          autoFocus={Boolean(name)}
          autoComplete="current-password"
        />
      </Field>
    </Form>
  )
}
