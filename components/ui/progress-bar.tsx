import { Progress } from 'radix-ui'

export function ProgressBar({
  label,
  done,
  total,
}: {
  label: string
  done: number
  total: number
}) {
  const share = total > 0 ? Math.min(1, done / total) : 0
  return (
    <Progress.Root
      aria-label={label}
      value={Math.floor(share * 100)}
      className="h-1.5 w-full overflow-hidden rounded-full bg-ink/8"
    >
      <Progress.Indicator
        className="h-full rounded-full bg-action transition-[width]"
        style={{ width: `${share * 100}%` }}
      />
    </Progress.Root>
  )
}
