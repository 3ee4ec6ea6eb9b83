import { MathText } from '../text/math-text'
import { Notice } from '../ui/notice'
import { FindingNumber, pointsAt, useSpotlight } from './spotlight'

/** The evidence check passed on these crops, so its chip gives no sign of them. */
export function Misreadings() {
  const spotlight = useSpotlight()
  const doubtful = spotlight.findings.filter(({ rival }) => rival)
  if (!doubtful.length) return null
  return (
    <Notice tone="warn">
      <b className="font-semibold">OCR and the reader differ. </b>
      {doubtful.map((finding) => (
        <button
          key={finding.number}
          type="button"
          className="mr-2 hover:underline"
          {...pointsAt(spotlight, finding)}
        >
          <FindingNumber finding={finding} /> OCR read {finding.rival}, not{' '}
          <MathText answer>{finding.claimed}</MathText>.
        </button>
      ))}
    </Notice>
  )
}
