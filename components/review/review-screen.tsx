import { useSearchParams } from 'next/navigation'
import { useState } from 'react'
import { idParameter } from '../samples/sample-filter'
import { queuePath, readQueue } from './queue-address'
import { QueueReview } from './queue-review'
import type { Opening } from './use-queue'

const NONE: number[] = []

interface Props {
  dataset: string
  /** The query of an address that the router has yet to hear of. */
  query?: URLSearchParams
  /** Under a list the screen is shut, and makes these samples ready to be opened. */
  standby?: number[]
}

export default function ReviewScreen({ dataset, query: given, standby }: Props) {
  const address = useSearchParams()
  const query = given ?? address
  const name = readQueue(dataset, query)
  const start = idParameter.safeParse(query.get('sample')).data
  const path = standby ? null : queuePath(name)
  // The address follows the sample on screen, so only another queue is another opening.
  const [opening, setOpening] = useState<Opening>({ path, name, start })
  if (opening.path !== path) setOpening({ path, name, start })
  return <QueueReview opening={opening} standby={standby ?? NONE} />
}
