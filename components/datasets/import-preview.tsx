import { optionLetter } from '@/core/protocol/problem'
import type { Outputs } from '../shell/api'
import { MathText } from '../text/math-text'
import { Badge } from '../ui/badge'
import { words } from '../ui/format'

export type Preview = Outputs['imports']['preview']
type Problem = NonNullable<Preview['rows'][number]['problem']>

const SHOWN_IMAGES = 2

function Images({ images, missingImages }: Problem) {
  return (
    <div className="flex flex-wrap items-center gap-1">
      {images.slice(0, SHOWN_IMAGES).map(({ thumbnail, width, height }, index) => (
        <img
          key={index}
          src={thumbnail}
          alt={`Figure of ${width} by ${height} pixels`}
          className="h-14 w-20 rounded border bg-white object-contain"
        />
      ))}
      {images.length > SHOWN_IMAGES && <Badge>{images.length - SHOWN_IMAGES} more</Badge>}
      {missingImages.length > 0 && (
        <div className="min-w-0">
          <Badge tone="warn">Image missing</Badge>
          <p className="line-clamp-2 text-xs wrap-anywhere text-faint">{missingImages[0]}</p>
        </div>
      )}
    </div>
  )
}

function ProblemCells({ problem }: { problem: Problem }) {
  const { question, choices, answer, verdict } = problem
  return (
    <>
      <td>
        <Images {...problem} />
      </td>
      <td className="wrap-anywhere">
        <div className="line-clamp-2">
          <MathText>{question}</MathText>
        </div>
        <div className="line-clamp-2 text-soft">
          {choices.map((choice, index) => (
            <span key={index} className="mr-3">
              {optionLetter(index)}. <MathText>{choice}</MathText>
            </span>
          ))}
        </div>
      </td>
      <td className="wrap-anywhere">
        <div className="line-clamp-2 font-medium">
          {answer ?? <span className="font-normal text-faint">None</span>}
        </div>
        {verdict && <Badge>{words(verdict)}</Badge>}
      </td>
    </>
  )
}

/** The first rows, as the import will read them. */
export function PreviewTable({ rows, stale }: { rows: Preview['rows']; stale: boolean }) {
  return (
    <table aria-label="Preview" aria-busy={stale} className="data-table table-fixed">
      <thead>
        <tr>
          <th className="w-40">First rows</th>
          <th className="w-52">Images</th>
          <th>Question</th>
          <th className="w-40">Answer</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ place, problem, reason }, index) => (
          <tr key={index}>
            <td className="text-xs">
              <div className="truncate">{problem?.sourceId}</div>
              <div className="truncate text-faint">{place}</div>
            </td>
            {problem ? (
              <ProblemCells problem={problem} />
            ) : (
              <td colSpan={3} className="wrap-anywhere">
                <Badge tone="bad">Will be skipped</Badge> {reason}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
