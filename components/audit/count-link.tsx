import Link from 'next/link'
import { count } from '../ui/format'

export function CountLink({ value, href }: { value: number; href: string }) {
  if (value === 0) return <span className="text-faint">0</span>
  return (
    <Link href={href} prefetch={false} className="link">
      {count(value)}
    </Link>
  )
}
