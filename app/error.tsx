'use client'

import { CircleAlert } from 'lucide-react'
import { Button } from '@/components/ui/button'
import { Empty } from '@/components/ui/placeholder'

export default function ErrorPage() {
  return (
    <Empty
      icon={CircleAlert}
      title="This page could not be shown"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      Your verdicts are safe. If reloading does not help, the terminal that runs VeriEvol or the
      browser’s console has the cause.
    </Empty>
  )
}
