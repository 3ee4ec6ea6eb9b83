import { useEffect, useState } from 'react'

/** The time at which this showing was first painted, on the clock of `event.timeStamp`. */
export function useShownAt(showing: string): number | null {
  const [shown, setShown] = useState<{ showing: string; at: number }>()
  useEffect(() => {
    // The first frame's callback runs before its paint, so the second is the first after one.
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(() => setShown({ showing, at: performance.now() }))
    })
    return () => cancelAnimationFrame(frame)
  }, [showing])
  return shown?.showing === showing ? shown.at : null
}
