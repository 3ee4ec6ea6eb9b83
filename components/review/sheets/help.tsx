import { errorTypes } from '@/core/review/review'
import { Dialog } from '../../ui/dialog'
import { Kbd } from '../../ui/kbd'
import { useKeys } from '../use-keys'

const groups: Record<string, [keys: string, does: string][]> = {
  Verdicts: [
    ['A', 'Accept: the answer shown is right'],
    ['X', 'Reject, then give the kind of error'],
    ['E', 'Relabel with the right answer'],
    ['B', 'Bad question: keep it out for good'],
    ['R', 'Re-run, whole or from a stage'],
    ['Q', 'Edit the question into a new sample'],
    ['F', 'Flag with a note'],
    ['G', 'Draw a box as evidence'],
    ['U', 'Undo the last verdict'],
    ['W', 'Your name, and the team’s policy'],
  ],
  Looking: [
    ['J K', 'Next and previous sample'],
    ['[ ]', 'Step through the evidence'],
    ['Z', 'Zoom to the box, or fit'],
    ['← →', 'Pan while zoomed, as do ↑ and ↓'],
    ['O', 'Hide or show the boxes'],
    ['T', 'Full trace'],
    ['D', 'Diff with the seed or last attempt'],
    ['L', 'Lineage and related samples'],
    ['M', 'LaTeX as its source'],
    ['/', 'Search, or open a sample'],
  ],
  'After X': [
    ...Object.entries(errorTypes).map(([code, name], index): [string, string] => [
      `${index + 1}`,
      `${name} (${code})`,
    ]),
    ['0', 'No particular kind'],
  ],
}

export function Help({ onClose }: { onClose: () => void }) {
  useKeys({ '?': onClose }, { inDialog: true })
  return (
    <Dialog title="Keys" onClose={onClose}>
      <div className="grid grid-cols-2 gap-x-6 gap-y-4">
        {Object.entries(groups).map(([title, rows]) => (
          <section key={title}>
            <h3 className="caption mb-1.5">{title}</h3>
            <dl className="space-y-1.5">
              {rows.map(([keys, does]) => (
                <div key={keys} className="flex gap-2">
                  <dt className="flex w-10 shrink-0 gap-0.5">
                    {keys.split(' ').map((key) => (
                      <Kbd key={key}>{key}</Kbd>
                    ))}
                  </dt>
                  <dd>{does}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
        <p className="self-end text-soft">
          Scroll on the figure to zoom, drag to pan, and double-click to fit. A verdict is kept in
          this browser until the server has saved it.
        </p>
      </div>
    </Dialog>
  )
}
