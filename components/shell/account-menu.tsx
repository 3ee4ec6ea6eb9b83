import { useMutation } from '@tanstack/react-query'
import { CircleUser } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { withArticle } from '@/core/access/roles'
import { door } from '../account/door'
import { useOutboxState } from '../outbox/outbox-provider'
import { Badge } from '../ui/badge'
import { buttonClass } from '../ui/button'
import { plural } from '../ui/format'
import { Notice } from '../ui/notice'
import { useMe } from './me'

export function AccountMenu() {
  const { name, role } = useMe()
  const { pending, others } = useOutboxState()
  const signOut = useMutation({
    mutationFn: () => door.signOut.mutate(),
    onSuccess: () => location.assign('/sign-in'),
  })
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger title="Your account" className={buttonClass({ variant: 'quiet' })}>
        <CircleUser />
        <span className="max-w-32 truncate">{name}</span>
        {role === 'viewer' && <Badge>Read only</Badge>}
        {others.length > 0 && <Badge tone="warn">Others’ verdicts wait</Badge>}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          className="z-50 w-60 rounded-lg border bg-raised p-1 shadow-lg"
        >
          <DropdownMenu.Label className="px-2 py-1.5 text-soft">
            You are {withArticle(role)}.
            {pending.length > 0 &&
              ` ${plural(pending.length, 'verdict')} would wait here for your return.`}
            {others.map(
              (other) => ` Unsaved verdicts wait in this browser until ${other} signs in.`,
            )}
          </DropdownMenu.Label>
          <DropdownMenu.Item
            className="cursor-default rounded px-2 py-1.5 outline-none data-highlighted:bg-hover"
            onSelect={(event) => {
              // Kept open, so that a failure is seen.
              event.preventDefault()
              signOut.mutate()
            }}
          >
            Sign out
          </DropdownMenu.Item>
          {signOut.error && <Notice tone="bad">{signOut.error.message}</Notice>}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
