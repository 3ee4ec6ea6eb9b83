import { Choices } from '../text/choices'
import { MathText } from '../text/math-text'
import { plural } from '../ui/format'
import type { EventView } from './event-view'
import { Labelled } from './parts'

export const routeView: EventView<'route'> = {
  title: 'Route',
  summary: ({ topic, route, confidence }) => (
    <span className="truncate">
      {topic} · {route} · {confidence.toFixed(2)}
    </span>
  ),
  detail: ({ answerType, tools, sketch }) => (
    <>
      <Labelled label="Answer type">{answerType}</Labelled>
      <Labelled label="Tools">{tools.join(', ') || 'None'}</Labelled>
      <Labelled label="Sketch">
        <MathText>{sketch}</MathText>
      </Labelled>
    </>
  ),
}

export const candidateView: EventView<'candidate'> = {
  title: 'Candidate',
  summary: ({ question }) => <span className="truncate">{question}</span>,
  detail: ({ operator, question, choices, draftAnswer }) => (
    <>
      <Labelled label="Operator">{operator}</Labelled>
      <Labelled label="Question">
        <MathText>{question}</MathText>
        <Choices choices={choices} />
      </Labelled>
      <Labelled label="Draft answer">
        <MathText answer>{draftAnswer}</MathText>
      </Labelled>
    </>
  ),
}

const marks = {
  imageDependence: 'Needs image',
  lift: 'Lift',
  answerability: 'Answerable',
  verifiability: 'Verifiable',
  textOnly: 'Text-only risk',
} as const

export const scoreView: EventView<'score'> = {
  title: 'Score',
  summary: ({ total, rank, of }) => (
    <span>
      {total.toFixed(2)}, ranked {rank} of {of}
    </span>
  ),
  detail: (score) => (
    <>
      {Object.entries(marks).map(([mark, label]) => (
        <Labelled key={mark} label={label}>
          {score[mark as keyof typeof marks].toFixed(2)}
        </Labelled>
      ))}
      <Labelled label="Reason">
        <MathText>{score.reason}</MathText>
      </Labelled>
    </>
  ),
}

export const probeView: EventView<'probe'> = {
  title: 'Text-only probe',
  summary: ({ answers }) => <span>{plural(answers.length, 'draw')} with no image</span>,
  detail: ({ answers }) =>
    answers.map((answer, index) => (
      <Labelled key={index} label={`Draw ${index + 1}`}>
        {answer === null ? 'The text does not say.' : <MathText answer>{answer}</MathText>}
      </Labelled>
    )),
}
