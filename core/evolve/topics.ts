import type { ContractKind } from '@/core/answers'
import type { SkillName } from './skills'

/** A topic, with the one bundle that its preset always uses. */
export interface Topic {
  /** How the router knows it. */
  shows: string
  evidence: string
  rejects: readonly string[]
  instruction: string
  skill: SkillName
  contract: ContractKind
}

/** Appendix C.3 names the topics. What each bundles is our choice. */
export const topics = {
  OCR: {
    shows: 'reading text, digits or formulas',
    evidence: 'printed text in at least two places, and how it is laid out',
    rejects: ['text that cannot be read for certain', 'copying out a single string'],
    instruction:
      'Combine printed values that the solver must first find by their headings or position.',
    skill: 'aggregation',
    contract: 'number',
  },
  'Image Description': {
    shows: 'saying what an image shows',
    evidence: 'the attributes and arrangement of visible things',
    rejects: ['mood, style or intent', 'details that a one-line caption would give'],
    instruction: 'Offer precise descriptions that each join several details, and differ in one.',
    skill: 'distractors',
    contract: 'choice',
  },
  Detection: {
    shows: 'finding, locating or counting objects',
    evidence: "each object's kind, attributes and position",
    rejects: [
      'objects too small or hidden to be sure of',
      'kinds whose boundaries are a matter of opinion',
    ],
    instruction:
      'Count the objects that meet a condition on their looks and another on their place.',
    skill: 'constraint',
    contract: 'number',
  },
  Analysis: {
    shows: 'drawing conclusions from charts, tables or other data',
    evidence: 'values tied to their labels and legend',
    rejects: ['causes and forecasts', 'more precision than the image gives'],
    instruction: 'Derive a quantity for each of two groups, and measure one against the other.',
    skill: 'comparison',
    contract: 'number',
  },
  'Content Creation': {
    shows: 'writing a story, caption or other text from an image',
    evidence: 'the visible facts that a piece of writing would have to get right',
    rejects: [
      'judging which text is better written',
      'claims that the image neither bears out nor refutes',
    ],
    instruction: 'Offer short texts about the image, of which only one is true in every detail.',
    skill: 'visual-dependence',
    contract: 'choice',
  },
  Suggestions: {
    shows: 'advising what to do or choose',
    evidence: 'the visible alternatives and their attributes',
    rejects: [
      'taste, and advice that would hold for any image',
      'a goal that two alternatives meet equally',
    ],
    instruction: 'State a goal and limits, and ask which visible alternative meets them.',
    skill: 'constraint',
    contract: 'choice',
  },
  Summarization: {
    shows: 'condensing a page or figure to its main points',
    evidence: 'facts from every main part of the image',
    rejects: ['a title that already sums it up', 'opinions on what matters most'],
    instruction: 'Ask for one figure that sums up several parts and is not printed.',
    skill: 'aggregation',
    contract: 'number',
  },
  'Logical Reasoning': {
    shows: 'mathematics, puzzles and deduction',
    evidence: 'the marked values and the relations drawn between them',
    rejects: ['a rule that the image does not fix', 'measuring a drawing that may not be to scale'],
    instruction: 'Chain deductions, each of which needs a further fact from the image.',
    skill: 'multi-hop',
    contract: 'number',
  },
  'Science-Related': {
    shows: 'physics, chemistry, biology or earth science',
    evidence: 'the labelled parts, their values and their links',
    rejects: [
      'textbook facts that hold without the figure',
      'constants that are neither shown nor stated',
    ],
    instruction:
      'Change one part of the system shown, and ask how much or how many of something results.',
    skill: 'counterfactual',
    contract: 'number',
  },
  'Concept Extraction': {
    shows: 'naming the ideas or entities shown, and their relations',
    evidence: 'the labelled entities and the links drawn between them',
    rejects: ['relations known from elsewhere', 'entities with no label'],
    instruction: 'Ask for all the labelled entities that stand in two stated relations.',
    skill: 'constraint',
    contract: 'list',
  },
  'Medical Imaging': {
    shows: 'scans, slides or clinical photographs',
    evidence: 'visible structures, markers and scales',
    rejects: [
      'a diagnosis, prognosis or treatment',
      "left and right with no word on whether they are the patient's or the viewer's",
    ],
    instruction:
      'Compare marked or plainly visible structures by size, number, brightness or position.',
    skill: 'comparison',
    contract: 'choice',
  },
  'Scene Understanding': {
    shows: 'how the things in a scene relate',
    evidence: 'the objects and their spatial relations',
    rejects: [
      'guesses at identity, intent or what happens next',
      'relations that depend on an unstated viewpoint',
    ],
    instruction:
      'Reach an object through a chain of spatial relations, and ask about it or its neighbours.',
    skill: 'multi-hop',
    contract: 'choice',
  },
} as const satisfies Record<string, Topic>

export type TopicName = keyof typeof topics
export const topicNames = Object.keys(topics) as TopicName[]
