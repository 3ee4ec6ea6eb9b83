import clsx from 'clsx'
import { ImageOff } from 'lucide-react'
import type { Region } from '@/core/trace/region'

export const imageUrl = (hash: string): string => `/api/images/${hash}`

const cropUrl = ({ image, left, top, right, bottom }: Region): string =>
  `${imageUrl(image)}?box=${left},${top},${right},${bottom}`

const frame = 'shrink-0 rounded border'

interface ThumbnailProps {
  hash: string | undefined
  /** In device pixels. */
  width: number
  className: string
}

export function Thumbnail({ hash, width, className }: ThumbnailProps) {
  if (!hash) {
    return (
      <span className={clsx(frame, 'grid place-items-center bg-sunken text-faint', className)}>
        <ImageOff role="img" aria-label="No image" aria-hidden={false} className="size-4" />
      </span>
    )
  }
  return (
    <img
      src={`${imageUrl(hash)}?width=${width}`}
      alt=""
      loading="lazy"
      className={clsx(frame, 'bg-white object-contain', className)}
    />
  )
}

export function Crop({ region, className }: { region: Region; className: string }) {
  return (
    <img
      src={cropUrl(region)}
      alt="Crop of the figure"
      loading="lazy"
      className={clsx(frame, 'bg-white object-contain', className)}
    />
  )
}
