import type { FormEvent, KeyboardEvent, MouseEvent, ReactNode } from 'react'
import { Button } from '../ui/button'
import { Kbd } from '../ui/kbd'

/** The second click of a double click would land on the next sample. */
function stopSecondClick(event: MouseEvent) {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest('button')) {
    event.stopPropagation()
  }
}

export function Bar({ children }: { children: ReactNode }) {
  return (
    <footer
      onClickCapture={stopSecondClick}
      className="flex min-h-12 shrink-0 items-center gap-1.5 border-t bg-raised px-3 py-1.5"
    >
      {children}
    </footer>
  )
}

interface FormProps {
  label: string
  /** What the submit button says. */
  action: string
  ready: boolean
  /** The grid's columns, of which the last holds the buttons. */
  className: string
  onSubmit: () => void
  onCancel: () => void
  children: ReactNode
}

/** A form in the bar. Enter sends it, as does Ctrl+Enter from a text area; Esc leaves it. */
export function BarForm({ label, action, ready, className, children, ...on }: FormProps) {
  function submit(event: FormEvent) {
    event.preventDefault()
    if (ready) on.onSubmit()
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return
    if (event.key === 'Escape') on.onCancel()
    if (event.key === 'Enter' && event.repeat && event.target instanceof HTMLInputElement) {
      event.preventDefault()
    } else if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit(event)
  }

  return (
    <form
      aria-label={label}
      onSubmit={submit}
      onKeyDown={onKeyDown}
      className={`grid w-full items-start gap-4 py-1 ${className}`}
    >
      {children}
      <div className="flex gap-1.5 pt-5.25">
        <Button type="submit" variant="primary" disabled={!ready}>
          <Kbd>↵</Kbd> {action}
        </Button>
        <Button variant="quiet" onClick={on.onCancel}>
          <Kbd>Esc</Kbd> Cancel
        </Button>
      </div>
    </form>
  )
}
