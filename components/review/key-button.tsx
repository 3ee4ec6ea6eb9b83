import type { ComponentProps } from 'react'
import { Button } from '../ui/button'
import { Kbd } from '../ui/kbd'
import { useKeys } from './use-keys'

interface Props extends Omit<ComponentProps<typeof Button>, 'onClick'> {
  shortcut: string
  /** Given the time of the press, which may be earlier than the moment it is handled. */
  onPress: (at: number) => void
}

/** A button and its key, so that the two can never differ in when they work. */
export function KeyButton({ shortcut, onPress, children, ...rest }: Props) {
  const key = shortcut === 'Esc' ? 'escape' : shortcut.toLowerCase()
  useKeys({ [key]: !rest.disabled && ((event) => onPress(event.timeStamp)) })
  return (
    <Button aria-keyshortcuts={key} onClick={(event) => onPress(event.timeStamp)} {...rest}>
      <span aria-hidden className="flex">
        <Kbd>{shortcut}</Kbd>
      </span>
      {children}
    </Button>
  )
}
