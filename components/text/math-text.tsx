import katex from 'katex'
import { createContext, memo, useContext } from 'react'
import { splitAnswer, splitMath, type Piece } from './split-math'

/** True where LaTeX is to be shown as its source. */
export const RawLatex = createContext(false)

function typeset({ body, source }: Piece, element: HTMLElement) {
  try {
    // To TeX, a bare percent sign starts a comment, which would hide the rest of the formula.
    katex.render(body.replaceAll(/(?<!\\)%/g, '\\%'), element, {
      strict: 'ignore',
      maxSize: 4,
      // Links, images and HTML attributes ask here. Throwing shows them as source.
      trust: () => {
        throw new Error('Text is never markup.')
      },
    })
  } catch {
    element.textContent = source
  }
}

function Formula({ piece }: { piece: Piece }) {
  return (
    <span
      className="whitespace-normal"
      ref={(element) => {
        if (element) typeset(piece, element)
      }}
    />
  )
}

interface Props {
  children: string
  /** An answer or an option, which may be LaTeX with no delimiters. */
  answer?: boolean
}

/** The one way that a dataset's or a model's text reaches the page with its mathematics typeset. */
export const MathText = memo(function MathText({ children, answer }: Props) {
  const raw = useContext(RawLatex)
  const split = answer ? splitAnswer : splitMath
  return (
    <span className="wrap-anywhere">
      {raw
        ? children
        : split(children).map((piece, index) =>
            piece.kind === 'math' ? <Formula key={index} piece={piece} /> : piece.body,
          )}
    </span>
  )
})
