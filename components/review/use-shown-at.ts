import { useEffect, useState } from 'react'

/** The time at which this component was first painted, on the clock of `event.timeStamp`. */
export function useShownAt(): number | null {
  const [shownAt, setShownAt] = useState<number | null>(null)
  useEffect(() => {
    // The first frame's callback runs before its paint, so the second is the first after one.
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(() => setShownAt(performance.now()))
    })
    return () => cancelAnimationFrame(frame)
  }, [])
  return shownAt
}
