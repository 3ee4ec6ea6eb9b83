import type { Role } from './call'
import { blindSpotOf, valueSeen } from './misreading'

/** A crop's watermark says which figure it is from, and its note says which value to read. */
export const reader: Role = ({ text, sources }) => {
  const notes = [...text.matchAll(/^Crop \d+: (.*)$/gm)].map(([, note]) => note)
  const readings = sources.map((figures, index) => {
    const [value = null] = figures.flatMap(({ figure }) =>
      figure.facts
        .filter(({ what }) => what === notes[index])
        .map((fact) => `${valueSeen(fact, blindSpotOf(figure))}`),
    )
    return { crop: index + 1, value }
  })
  return { json: { readings } }
}
