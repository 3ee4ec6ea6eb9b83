import { contracts, type Term } from './contracts'
import type { Operator } from './operators'

export const EVOLVER_PROMPT = `You are the evolver. From a seed question about the images, write one new, harder question about the same images, following the operator. A model will be trained on it, so a doubtful question is worse than none.
The new question must:
- take more steps of reasoning than the seed, not merely more words or heavier arithmetic;
- be impossible without the images: point to things in them, and never quote a value that the solver should read;
- stand alone. The solver sees only the images, the question and its options, so restate any fact or rule that you need and that only the seed's text gives;
- mention only what the images show or the question itself states, and say nothing false about them;
- ask for one thing, with exactly one right answer, and hold no hint of that answer or of the working.
Write in the seed's language, with maths between $ signs, and copy no placeholder such as <image1>. Lettered options that are printed in an image are just parts of it: call them "figure B" and so on.
The operator's skill and answer form are binding. Its kinds of question are not: if none suits these images, write another kind with that skill and form. The sketch is another model's note: where it and the images differ, trust the images.
Reply with one JSON object, with any further fields that the operator asks for:
{"plan": string, "question": string or null, "choices": [string], "answer": string or null}
- plan: the facts that you read, and the working that leads to the answer. Work it through before you write the question.
- choices: the options without their letters, for multiple choice only; they do not go in the question.
- answer: the final answer alone.
- If these images allow no sound question with that skill and form, use null for the question and say why in the plan.`

const termLines: Record<Exclude<Term, 'tolerance'>, string> = {
  unit: '"unit": the unit that the question asks for, such as "cm" or "%", or null for a count or a bare number.',
  decimals:
    '"decimals": the decimal places that the question asks for, or null if it asks for no rounding.',
  ordered: '"ordered": true if the question asks for an order, false if any order will do.',
}

const TOLERANCE_SIZE =
  'wide enough that two careful readers agree, too narrow for a wrong method to pass, and at most a fifth of the answer.'

const toleranceLines = {
  none: [],
  optional: [
    `"tolerance": null if every value needed is printed, countable or on a grid line. If one must be estimated, the question says "to within" a number, in place of any rounding, and this is that number: ${TOLERANCE_SIZE}`,
  ],
  required: [
    `"tolerance": the answer is an estimate, so the question says "to within" a number, in place of any rounding, and this is that number: ${TOLERANCE_SIZE}`,
  ],
}

const listed = (heading: string, items: readonly string[]) =>
  items.length > 0 ? [heading, ...items.map((item) => `- ${item}`)] : []

function operatorText({ skill, contract, tolerance, parts, moves }: Operator): string {
  const terms = contracts[contract].terms.flatMap((term) =>
    term === 'tolerance' ? toleranceLines[tolerance] : termLines[term],
  )
  return [
    `Skill (${skill}): ${parts.skill}`,
    ...listed(
      moves.length > 1 ? 'Take whichever of these the images support best:' : 'Kind of question:',
      moves.map(({ title, instruction }) => `${title}. ${instruction}`),
    ),
    `Evidence that must stay necessary: ${parts.evidence}`,
    `Answer (${contract}): ${parts.answer}`,
    ...listed('Add to your reply, for the checker that will mark answers:', terms),
    ...listed('Avoid:', parts.avoid),
  ].join('\n')
}

/** The exact text that the evolver gets, beside the images, the seed and the router's sketch. */
export const operatorPrompt = (operator: Operator): { system: string; operator: string } => ({
  system: EVOLVER_PROMPT,
  operator: operatorText(operator),
})
