import { describe, expect, it } from 'vitest'
import { answerFormat, compareAnswers } from '@/core/answers'
import { makeAttempt, summariseAttempt } from '@/core/attempt'
import { passes } from '@/core/curriculum/band'
import { answerIn, askPlainly, rollOut } from '@/core/curriculum/rollouts'
import { evolveSeed } from '@/core/evolve/evolve-seed'
import { mixSchema } from '@/core/evolve/mix'
import { questionGate } from '@/core/evolve/question-gate'
import { optionLetter } from '@/core/protocol/problem'
import { seededRandom } from '@/core/random'
import { thresholdsSchema } from '@/core/run-settings'
import { practicePipeline } from '@/test/practice-pipeline'
import { imageOf } from '../figure-image'
import { figureOf, kinds } from '../figures/kinds'
import { trueAnswer, trueResult } from '../figures/question'
import { range } from '../numbers'
import { followUpsOf } from './follow-ups'
import { knownAs } from './recognise'
import { repertoireOf } from './repertoire'
import { solutionOf } from './solution'
import { troubleOf } from './trouble'

const thresholds = thresholdsSchema.parse({})
const { images, tools, newScope } = await practicePipeline()

const problemOf = async (figure, { text, choices, form }) => ({
  question: text,
  choices,
  images: [await images.put(await imageOf(figure))],
  contract: choices.length > 0 ? { kind: 'choice', choices } : { kind: form },
})

/** One round with the default settings. Gives the questions that passed, each verified. */
async function evolveAndVerify(figure, seed) {
  const { questions } = await evolveSeed(newScope(), seed, {
    candidates: 3,
    keep: 2,
    rewrites: 1,
    thresholds,
    mix: mixSchema.parse({}),
    customOperators: [],
    twinOf: async () => null,
    random: seededRandom(figure.id, seed.question),
  })
  return Promise.all(
    questions
      .filter(({ passed }) => passed)
      .map(async ({ problem, operator, events }) => {
        const scope = newScope([...events])
        await makeAttempt(scope, problem, thresholds)
        const { verdict, answer } = summariseAttempt(scope.events, problem.contract)
        const known = { ...knownAs(figure, problem.question), choices: problem.choices }
        const isRight =
          compareAnswers(answer ?? '', trueAnswer(known), problem.contract).outcome === 'equal'
        return { figure, problem, operator, known, accepted: verdict === 'accepted', isRight }
      }),
  )
}

describe('the simulated model in evolution', () => {
  it.each([
    ['text-only', 'needs-image'],
    ['ungrounded', 'grounded'],
    ['inconsistent', 'consistent'],
    ['too-easy', 'harder'],
    ['duplicate', 'unique'],
  ])('has its %s questions stopped by the check "%s" alone', async (flaw, check) => {
    for (const figure of [0, 1, 2].map(figureOf)) {
      const seed = await problemOf(figure, figure.easy[2])
      const question = repertoireOf(figure).find((known) =>
        known.text === seed.question ? flaw === 'duplicate' : known.flaw === flaw,
      )
      const candidate = {
        problem: await problemOf(figure, question),
        draftAnswer: solutionOf(question).answer,
      }
      const context = { seed, kept: [], twinOf: async () => null, rejects: [], ...thresholds }
      const faults = await questionGate(newScope(), candidate, context)
      expect(faults.map(({ name }) => name)).toEqual([check])
    }
  })

  it('evolves each kind of figure with many operators, and then evolves its own questions', async () => {
    const first = await Promise.all(
      range(1, 2 * kinds.length)
        .map(figureOf)
        .map(async (figure) => evolveAndVerify(figure, await problemOf(figure, figure.easy[0]))),
    )
    const accepted = first.flat().filter(({ accepted }) => accepted)
    expect(first.filter(({ length }) => length === 0).length).toBeLessThanOrEqual(1)
    expect(accepted.length).toBeGreaterThan(24)
    expect(new Set(accepted.map(({ operator }) => operator)).size).toBeGreaterThan(15)
    expect(accepted.filter(({ known }) => known.flaw)).toEqual([])
    // Only a mistake that is planted may give a wrong label, and never a checker.
    for (const { figure, known, isRight } of accepted) {
      if (!isRight) expect(troubleOf(figure, knownAs(figure, known.text)).kind).toBeDefined()
    }

    const second = []
    for (const { figure, problem } of accepted.slice(0, 5)) {
      second.push(...(await evolveAndVerify(figure, problem)))
    }
    expect(new Set(second.map(({ known }) => known.round))).toEqual(new Set([2]))
    expect(second.filter(({ accepted, isRight }) => accepted && isRight).length).toBeGreaterThan(5)
  })

  it('knows its follow-ups to the fifth round, and its Python agrees with their answers', async () => {
    for (const figure of [...kinds.keys()].map(figureOf)) {
      let questions = figure.hard
      for (const round of [2, 3, 4, 5]) {
        questions = questions.flatMap((question) => followUpsOf(figure, question)).slice(0, 3)
        expect(knownAs(figure, questions[0].text).round).toBe(round)
        for (const question of questions.filter(({ formula }) => formula)) {
          const given = Object.fromEntries(question.facts.map(({ name, value }) => [name, value]))
          const program = `assert abs(answer - (${question.formula})) < 1e-9`
          const [outcome] = await tools.runProgram(program, [
            { ...given, answer: trueResult(question) },
          ])
          expect(outcome.status, question.text).toBe('passed')
        }
      }
    }
  })
})

describe('the simulated model in a plain call', () => {
  async function exerciseOf(figure, question) {
    const { images, contract, choices } = await problemOf(figure, question)
    const options = choices.map((choice, index) => `${optionLetter(index)}. ${choice}`)
    const instruction = `${answerFormat(contract)} Put the final answer in \\boxed{}.`
    const prompt = [question.text, ...options, '', instruction].join('\n')
    return { prompt, images, contract, label: trueAnswer(question) }
  }

  it('is a student whose pass rates are 0, 1 and in between, and whose draws repeat by seed', async () => {
    const passRates = []
    for (const figure of [0, 1, 2].map(figureOf)) {
      for (const question of [...figure.easy, ...figure.hard]) {
        const exercise = await exerciseOf(figure, question)
        const { answers } = await rollOut(newScope(), exercise, 8, 'salt')
        passRates.push(
          answers.filter((answer) => passes(answer, exercise.label, exercise.contract)).length / 8,
        )
        if (question !== figure.hard[0]) continue
        expect((await rollOut(newScope(), exercise, 8, 'salt')).answers).toEqual(answers)
      }
    }
    expect(passRates).toEqual(expect.arrayContaining([0, 1]))
    expect(passRates.filter((rate) => rate > 0 && rate < 1).length).toBeGreaterThan(10)
  })

  it('without a seed, is right unless it meets the solvers’ own mistake', async () => {
    const cases = range(0, 200)
      .map(figureOf)
      .map((figure) => ({ figure, question: figure.hard[0], ...troubleOf(figure, figure.hard[0]) }))
    for (const kind of [undefined, 'misread', 'slip', 'blind-spot']) {
      let wrong = 0
      for (const { figure, question, misreading, slip } of cases
        .filter((one) => one.kind === kind)
        .slice(0, 5)) {
        const exercise = await exerciseOf(figure, question)
        const { text } = await askPlainly(newScope(), exercise, { role: 'solver', temperature: 0 })
        expect(text).toMatch(/\\boxed\{.+\}$/)
        const answer = answerIn(text, exercise)
        if (passes(answer, exercise.label, exercise.contract)) continue
        wrong++
        expect(answer).toBe(solutionOf(question, misreading, slip).answer)
      }
      expect(wrong > 0, kind).toBe(kind !== undefined)
    }
  })
})
