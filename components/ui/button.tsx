import clsx from 'clsx'
import { LoaderCircle } from 'lucide-react'
import Link from 'next/link'
import type { ComponentProps } from 'react'

const variants = {
  plain: 'border-edge bg-raised hover:bg-hover',
  primary: 'border-transparent bg-action text-white hover:brightness-110',
  quiet: 'border-transparent text-soft hover:bg-hover hover:text-ink',
  danger: 'border-edge bg-raised text-bad hover:bg-bad/10',
}

interface Look {
  variant?: keyof typeof variants
  small?: boolean
  className?: string
}

export const buttonClass = ({ variant = 'plain', small, className }: Look = {}): string =>
  clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap disabled:pointer-events-none disabled:opacity-45 [&>svg]:size-3.5',
    small ? 'h-6 px-1.5 text-xs' : 'h-8 px-2.5',
    variants[variant],
    className,
  )

export function Button({
  variant,
  small,
  className,
  busy,
  disabled,
  children,
  ...rest
}: Look & ComponentProps<'button'> & { busy?: boolean }) {
  return (
    <button
      type="button"
      className={buttonClass({ variant, small, className })}
      disabled={disabled || busy}
      {...rest}
    >
      {busy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  )
}

export function LinkButton({
  variant,
  small,
  className,
  ...rest
}: Look & ComponentProps<typeof Link>) {
  return <Link className={buttonClass({ variant, small, className })} {...rest} />
}
