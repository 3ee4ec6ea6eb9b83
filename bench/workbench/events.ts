import type { Random } from '@/core/random'
import { answerChecks, questionChecks, type CheckName } from '@/core/trace/checks'
import type { Evidence, TraceEvent } from '@/core/trace/events'
import { text, type Role } from '@/core/trace/model'
import type { Region } from '@/core/trace/region'

/** What a made-up trace is to show. */
export interface Story {
  question: string
  choices: string[]
  answer: string
  otherAnswer: string
  topic: string
  route: string
  operator: string
  image: string
  evidence: (Evidence & { region: Region })[]
  confidence: number
  /** The check that rejects it, or a fault that ends it. */
  obstacle: CheckName | 'fault' | null
}

/** The events of an evolved and verified sample, at the paths that the pipeline gives them. */
export function eventsFor(
  story: Story,
  random: Random,
  prose: (sentences: number) => string,
): TraceEvent[] {
  const { question, choices, answer, evidence, confidence, obstacle } = story
  const call = (role: Role, path: string, reply: string): TraceEvent => ({
    kind: 'model-call',
    path: `${path}/turn/1`,
    role,
    temperature: 0.6,
    sent: [{ role: 'user', parts: [{ type: 'image', image: story.image }, text(question)] }],
    reply: {
      text: reply,
      finish: 'stop',
      model: 'made-up',
      promptTokens: random.int(600, 2400),
      completionTokens: Math.ceil(reply.length / 4),
      ms: random.int(900, 20_000),
    },
  })
  const check = (name: CheckName, under = ''): TraceEvent => ({
    kind: 'check',
    path: `${under}gate/${name}`,
    name,
    status: name === obstacle ? 'fail' : 'pass',
    reason: name === obstacle ? prose(2) : `Nothing failed the ${name} check.`,
    support: [],
  })
  const solver = (name: string, answer: string): TraceEvent[] => [
    call('solver', `solver/${name}`, `${prose(8)} So the answer is \\boxed{${answer}}.`),
    {
      kind: 'hypothesis',
      path: `solver/${name}`,
      status: 'answered',
      answer,
      reasoning: `${prose(4)} So the answer is ${answer}.`,
      confidence: random.int(55, 99) / 100,
      evidence,
    },
  ]
  const draft = 'evolve/candidate/1/draft/1'
  const untilSolved: TraceEvent[] = [
    {
      kind: 'route',
      path: 'evolve/route',
      topic: story.topic,
      route: story.route,
      answerType: 'number',
      tools: [],
      sketch: prose(2),
      confidence: random.int(70, 99) / 100,
    },
    {
      kind: 'candidate',
      path: draft,
      operator: story.operator,
      question,
      choices,
      draftAnswer: answer,
    },
    ...questionChecks.map((name) => check(name, `${draft}/`)),
    ...solver('primary', answer),
    ...solver('secondary', obstacle === 'consensus' ? story.otherAnswer : answer),
  ]
  if (obstacle === 'fault')
    return [...untilSolved, { kind: 'fault', path: 'verifier', message: 'The endpoint timed out.' }]
  return [
    ...untilSolved,
    ...evidence.map((claim, index): TraceEvent => {
      const misread = obstacle === 'evidence' && index === 0
      return {
        kind: 'evidence-check',
        path: `evidence/${index + 1}`,
        citedBy: [{ hypothesis: 'solver/primary', index }],
        claim,
        crop: claim.region,
        read: misread ? `${claim.value}1` : claim.value,
        by: 'ocr',
        status: misread ? 'contradicted' : 'confirmed',
      }
    }),
    call('verifier', 'verifier/1', prose(6)),
    {
      kind: 'verifier-report',
      path: 'verifier/1',
      answer,
      outcome: obstacle === 'verify' ? 'refuted' : 'unrefuted',
      confidence,
      summary: prose(2),
      counterEvidence: obstacle === 'verify' ? evidence.slice(0, 1) : [],
      quantities: [],
      program: null,
    },
    ...answerChecks.map((name) => check(name)),
  ]
}
