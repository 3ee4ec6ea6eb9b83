import clsx from 'clsx'
import { X } from 'lucide-react'
import { Dialog as Primitive } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import { buttonClass } from './button'

interface Props {
  title: string
  /** A sheet fills the right of the window, and leaves the figure in view. */
  sheet?: boolean
  onClose: () => void
  children: ReactNode
}

export function Dialog({ title, sheet, onClose, children }: Props) {
  // Radix hands the focus back only to a trigger of its own, and these dialogs have none.
  const [opener] = useState(() => globalThis.document?.activeElement as HTMLElement | null)
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className={clsx('fixed inset-0 z-40', !sheet && 'bg-black/40')} />
        <Primitive.Content
          aria-describedby={undefined}
          onCloseAutoFocus={() => document.activeElement === document.body && opener?.focus()}
          className={clsx(
            'fixed z-50 flex flex-col bg-raised shadow-2xl outline-none',
            sheet
              ? 'inset-y-0 right-0 w-[max(55%,min(100%,35rem))] border-l'
              : 'top-[10vh] left-1/2 max-h-[80vh] w-[min(100%-2rem,38rem)] -translate-x-1/2 rounded-xl border',
          )}
        >
          <div className="flex h-11 shrink-0 items-center justify-between border-b pr-2 pl-4">
            <Primitive.Title className="font-semibold">{title}</Primitive.Title>
            <Primitive.Close aria-label="Close" className={buttonClass({ variant: 'quiet' })}>
              <X />
            </Primitive.Close>
          </div>
          <div className="min-h-0 flex-1 overflow-y-auto p-4">{children}</div>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  )
}
