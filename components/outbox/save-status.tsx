import { Check, CircleAlert, CloudUpload } from 'lucide-react'
import { usePathname } from 'next/navigation'
import { Badge } from '../ui/badge'
import { useOutboxState } from './outbox-provider'

export function SaveStatus() {
  const { pending, refused, trouble } = useOutboxState()
  const reviewing = usePathname().endsWith('/review')
  return (
    <span role="status" aria-label="Verdicts" className="mr-2 flex gap-1.5">
      {refused.length > 0 && (
        <Badge tone="bad">
          <CircleAlert />
          {refused.length} refused
        </Badge>
      )}
      {pending.length > 0 && (
        <Badge tone={trouble ? 'warn' : 'neutral'}>
          <CloudUpload />
          {pending.length} pending
        </Badge>
      )}
      {reviewing && !pending.length && !refused.length && (
        <Badge>
          <Check />
          Saved
        </Badge>
      )}
    </span>
  )
}
