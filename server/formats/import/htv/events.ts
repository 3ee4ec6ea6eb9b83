import type { EventOf, Evidence, TraceEvent } from '@/core/trace/events'
import type { Json } from '../../records'
import type { Atlas, Look } from './atlas'
import { stepSchema, type Candidate, type Report } from './schema'

export const foreign = (path: string, data: Json): TraceEvent => ({
  kind: 'foreign',
  path,
  source: 'htv-run',
  data,
})

interface Turns {
  events: TraceEvent[]
  looks: Look[]
  /** What the model itself chose to look at, and what the tool told it. */
  probes: Evidence[]
}

/** The steps that the released code takes before the model's first turn are turn 0. */
function turnsOf(path: string, role: 'solver' | 'verifier', steps: Json[], atlas: Atlas): Turns {
  const turns: Turns = { events: [], looks: [], probes: [] }
  let turn = 0
  for (const [index, raw] of steps.entries()) {
    const step = stepSchema.safeParse(raw).data
    if (!step) {
      turns.events.push(foreign(`${path}/step/${index + 1}`, raw))
      continue
    }
    const text = step.raw_model_text
    const automatic = text === undefined
    // The source keeps no prompts.
    if (!automatic)
      turns.events.push({
        kind: 'model-call',
        path: `${path}/turn/${++turn}`,
        role,
        sent: [],
        reply: { text },
      })
    if (step.action === 'final') continue

    const { ok, summary, data } = step.tool_result
    const { result, look } = atlas.placeStep(step)
    turns.events.push({
      kind: 'tool-call',
      path: `${path}/turn/${turn}/tool${automatic ? `/${index + 1}` : ''}`,
      tool: step.tool_name,
      args: step.arguments,
      result: { ok, summary, data, ...result },
      automatic,
    })
    if (look) turns.looks.push(look)
    if (result.region && !automatic)
      turns.probes.push({
        what: step.thought || step.tool_name,
        value: summary,
        region: result.region,
      })
  }
  return turns
}

export function solverEvents(
  path: string,
  { output, steps }: { output: Candidate; steps: Json[] },
  answer: string | null,
  atlas: Atlas,
): TraceEvent[] {
  const { events, looks } = turnsOf(path, 'solver', steps, atlas)
  const evidence = output.evidence.map((citation) => {
    const region = atlas.placeCitation(citation, looks)
    const unplaced = !region && citation.bbox?.length
    return {
      what: citation.source + (unplaced ? ` (box ${citation.bbox?.join(', ')}, not placed)` : ''),
      value: citation.content,
      region,
    }
  })
  return [
    ...events,
    {
      kind: 'hypothesis',
      path,
      status: answer === null ? 'abstained' : 'answered',
      answer,
      reasoning: output.concise_reasoning || (output.abstain_reason ?? ''),
      confidence: output.confidence,
      evidence,
    },
  ]
}

export function outcomeOf(report: Report): EventOf<'verifier-report'>['outcome'] {
  if (report.pass_verification) return 'unrefuted'
  return report.issues.length > 0 ? 'refuted' : 'unsure'
}

export function verifierEvents(
  path: string,
  { output, steps }: { output: Report; steps: Json[] },
  answer: string,
  atlas: Atlas,
): TraceEvent[] {
  const { events, probes } = turnsOf(path, 'verifier', steps, atlas)
  const outcome = outcomeOf(output)
  const objections = output.issues.map((value) => ({ what: 'Objection', value, region: null }))
  return [
    ...events,
    {
      kind: 'verifier-report',
      path,
      answer,
      outcome,
      confidence: output.confidence,
      summary: [output.summary, ...output.missing_evidence.map((gap) => `Missing: ${gap}`)].join(
        '\n',
      ),
      // An objection names no place, so the places that a refuting verifier examined stand beside it.
      counterEvidence: outcome === 'refuted' ? [...objections, ...probes] : objections,
      quantities: [],
      program: null,
    },
  ]
}
