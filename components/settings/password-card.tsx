import { useMutation } from '@tanstack/react-query'
import { door } from '../account/door'
import { Form, NewPasswordField } from '../account/form'
import { useMe } from '../shell/me'
import { Field, textIn } from '../ui/field'
import { Notice } from '../ui/notice'
import { Card } from '../ui/page'

export function PasswordCard() {
  const { name } = useMe()
  const change = useMutation({
    mutationFn: (form: HTMLFormElement) =>
      door.changePassword.mutate({
        currentPassword: textIn(form, 'currentPassword'),
        newPassword: textIn(form, 'newPassword'),
      }),
    onSuccess: (_, form) => form.reset(),
  })
  return (
    <Card title="Your password">
      <div className="flex flex-col gap-3">
        <Form inline action="Change password" mutation={change} onSubmit={change.mutate}>
          {/* For password managers. */}
          <input hidden readOnly autoComplete="username" value={name} />
          <Field label="Current password">
            <input
              name="currentPassword"
              type="password"
              required
              autoComplete="current-password"
            />
          </Field>
          <NewPasswordField label="New password" />
        </Form>
        {change.isSuccess && (
          <Notice tone="good">Your password is changed, and other browsers are signed out.</Notice>
        )}
      </div>
    </Card>
  )
}
