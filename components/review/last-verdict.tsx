import { MathText } from '../text/math-text'
import { describeReview } from './describe-review'
import { KeyButton } from './key-button'
import type { Queue } from './use-queue'
import type { Verdicts } from './use-verdicts'

export function LastVerdict({ verdicts, queue }: { verdicts: Verdicts; queue: Queue }) {
  const { last } = verdicts
  return (
    <div className="flex min-w-0 flex-1 items-center justify-end gap-1.5">
      {last && (
        <span className="truncate text-soft">
          <span className="max-xl:sr-only">Sample {last.sampleId}: </span>
          <MathText>{describeReview(last.request)}</MathText>
        </span>
      )}
      <KeyButton
        shortcut="U"
        variant="quiet"
        disabled={!last}
        onPress={() => {
          verdicts.undoLast()
          if (last) queue.goTo(last.sampleId)
        }}
      >
        Undo
      </KeyButton>
    </div>
  )
}
