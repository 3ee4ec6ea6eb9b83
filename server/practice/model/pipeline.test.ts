import { describe, expect, it } from 'vitest'
import { summariseAttempt } from '@/core/attempt'
import { thresholdsSchema } from '@/core/run-settings'
import { eventsOf } from '@/core/trace/events'
import { overlap } from '@/core/trace/region'
import { verifyAnswer } from '@/core/verify/verify-answer'
import { practicePipeline } from '@/test/practice-pipeline'
import { imageOf } from '../figure-image'
import { figureOf, kinds } from '../figures/kinds'
import { trueAnswer, trueResult } from '../figures/question'
import { range } from '../numbers'
import { troubleOf } from './trouble'

const thresholds = thresholdsSchema.parse({})
const { images, tools, newScope } = await practicePipeline()

const problemOf = async (figure, { text, choices, form }) => ({
  question: text,
  choices,
  images: [await images.put(await imageOf(figure))],
  contract: choices.length > 0 ? { kind: 'choice', choices } : { kind: form },
})

async function verify(problem) {
  const scope = newScope()
  await verifyAnswer(scope, problem, thresholds)
  const { events } = scope
  return {
    ...summariseAttempt(events, problem.contract),
    events,
    action: eventsOf(events, 'decision')[0].action,
  }
}

/** Verifies questions with this trouble until one ends as wanted, since each role draws for itself. */
async function firstCase(kind, wanted) {
  for (let id = 0, tries = 0; tries < 25; id++) {
    const figure = figureOf(id)
    const question = figure.easy[1]
    const trouble = troubleOf(figure, question)
    if (trouble.kind !== kind) continue
    tries++
    const problem = await problemOf(figure, question)
    const result = { ...(await verify(problem)), truth: trueAnswer(question), trouble, problem }
    if (wanted(result)) return result
  }
  expect.fail(`No ${kind} ended as wanted`)
}

describe('the simulated model in HTV-Agent', () => {
  it('misreads a value, which the crop and the verifier catch where it is written', async () => {
    const { events, checks, answer, truth, trouble, problem } = await firstCase(
      'misread',
      ({ action }) => action === 'revise',
    )
    const caught = eventsOf(events, 'evidence-check').find(
      ({ status }) => status === 'contradicted',
    )
    const [counter] = eventsOf(events, 'verifier-report').flatMap(
      (report) => report.counterEvidence,
    )
    const { fact } = trouble.misreading
    expect([caught.read, counter.value]).toEqual([`${fact.value}`, `${fact.value}`])
    expect(overlap(counter.region, { image: problem.images[0].hash, ...fact.box })).toBeGreaterThan(
      0.8,
    )
    expect([answer, checks.schema]).toEqual([truth, 'pass'])
  })

  it('slips past a verifier, but not past its program', async () => {
    const { verdict, checks, answer, truth } = await firstCase(
      'slip',
      ({ action }) => action === 'rethink',
    )
    expect([verdict, checks.evidence, checks.program]).toEqual(['rejected', 'pass', 'fail'])
    expect(answer).not.toBe(truth)
  })

  it('objects without ground, and is overruled', async () => {
    const { action, answer, truth } = await firstCase(
      'objection',
      ({ verdict }) => verdict === 'accepted',
    )
    expect([action, answer]).toEqual(['keep', truth])
  })

  it('doubts, and misses the consensus', async () => {
    const { checks } = await firstCase('doubt', ({ verdict }) => verdict === 'rejected')
    expect(checks.consensus).toBe('fail')
  })

  it('writes a program that proves nothing', async () => {
    const { reason } = await firstCase('empty-program', () => true)
    expect(reason).toContain('proves nothing')
  })

  it('gets a wrong answer through the gate on a shared blind spot, where OCR raises a doubt', async () => {
    const { answer, truth, reason, trouble } = await firstCase(
      'blind-spot',
      ({ verdict, secondLook }) => verdict === 'accepted' && secondLook.includes('ocr-disagrees'),
    )
    const { fact, value } = trouble.misreading
    expect(answer).not.toBe(truth)
    expect(reason).toMatch(new RegExp(`OCR reads ${fact.value}\\D* where a solver saw ${value} `))
  })

  it('has Python that passes for the true answer of each numeric question, and not for another', async () => {
    for (const figure of range(0, 3 * kinds.length - 1).map(figureOf)) {
      for (const question of [...figure.easy, ...figure.hard].filter(({ formula }) => formula)) {
        const given = Object.fromEntries(question.facts.map(({ name, value }) => [name, value]))
        const cases = [0, 0.1].map((error) => ({ ...given, answer: trueResult(question) + error }))
        const outcomes = await tools.runProgram(
          `assert abs(answer - (${question.formula})) < 1e-9`,
          cases,
        )
        expect(
          outcomes.map(({ status }) => status),
          question.text,
        ).toEqual(['passed', 'failed'])
      }
    }
  })

  it('is troubled by about one question in five', () => {
    const troubles = range(1, 600)
      .map(figureOf)
      .map((figure) => troubleOf(figure, figure.hard[0]))
    const share = troubles.filter(({ kind }) => kind).length / 600
    expect(share).toBeGreaterThan(0.14)
    expect(share).toBeLessThan(0.28)
  })
})
