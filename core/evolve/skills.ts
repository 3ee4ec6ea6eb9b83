export interface Skill {
  title: string
  /** What the evolver is told to do. It names no answer form, which is the contract's part. */
  instruction: string
  /** How the evolver can tell that it has succeeded. */
  test: string
  /** It shapes a question of any kind, so it goes with every move of a route. */
  universal?: true
}

const table = {
  'multi-hop': {
    title: 'Multi-hop',
    instruction:
      'Chain facts from the image, so that one result tells the solver where to look next or what to do there. Do not spell out the steps.',
    test: 'each link can be checked by itself, and none can be skipped',
  },
  aggregation: {
    title: 'Cross-region aggregation',
    instruction:
      'Make the solver gather facts from three or more separate places in the image and combine them.',
    test: 'no single crop, and no printed total, gives the answer',
  },
  constraint: {
    title: 'Constraint injection',
    instruction:
      'Add a condition that narrows the visible candidates or changes the working. The solver must test it against the image.',
    test: 'ignoring the condition gives another answer, and nothing sits on its boundary unless you say which side that counts on',
  },
  inverse: {
    title: 'Inverse problem',
    instruction:
      'State an outcome, and ask for the input or missing part that would produce it, given the rest of the image.',
    test: 'putting the answer back gives that outcome, nothing else does, and the answer is not printed in the image',
  },
  comparison: {
    title: 'Comparison',
    instruction:
      'Ask how two or more things compare, where each must first be worked out from the image. Say which is measured against which.',
    test: 'they do not tie, and a glance does not settle it',
  },
  extrema: {
    title: 'Extrema search',
    instruction:
      'Have the solver search a visible set or range for the most or least of something that is not shown but can be derived for each member.',
    test: 'there is one winner, and the answer cannot be picked out by eye',
  },
  conversion: {
    title: 'Unit and scale conversion',
    instruction:
      'Require a change of unit, scale or frame as one step among several. The factor is in the image, stated in the question, or a standard one such as minutes to the hour.',
    test: 'skipping the conversion gives another answer',
  },
  rate: {
    title: 'Rate and change',
    instruction:
      'Build on a slope, a growth or a relative change between readings that the solver must find. Say which reading is the base, and what sign a fall has.',
    test: 'it rests on at least two readings, and a percentage cannot be mistaken for percentage points',
  },
  interpolation: {
    title: 'Interpolation',
    instruction:
      'Build on a value that lies between marked ones, inside the plotted range. Say how the gap is bridged, such as by a straight line.',
    test: 'nothing is extrapolated, and copying the nearest marked value would be wrong',
  },
  symbolic: {
    title: 'Symbolic translation',
    instruction:
      'Have the solver turn a relation in the image into algebra and work with it. Say what each variable stands for.',
    test: 'every symbol is tied to the image or defined in the question',
  },
  counting: {
    title: 'Combinatorial counting',
    instruction:
      'Build on a count of the pairs, paths, groups or arrangements of visible things that meet a rule. Say whether order matters and what is left out.',
    test: 'you can list every case, and there are at most about thirty unless a formula counts them',
  },
  counterfactual: {
    title: 'Counterfactual',
    instruction:
      'Openly suppose one change to something visible, say what stays as shown, and ask about the consequence. Describe the change without quoting the old value.',
    test: 'the change is possible, alters the answer, and needs no cause or effect that is not shown',
  },
  distractors: {
    title: 'Distractors',
    instruction:
      'Ask something of several steps in which the image offers a false lead: a similar label, a neighbouring value or a tempting shortcut.',
    test: 'you can name the misreading or slip behind each wrong answer, and only the image rules it out',
    universal: true,
  },
  localization: {
    title: 'Evidence localization',
    instruction:
      'Ask which part of the image settles a claim or breaks a rule, so that the solver must reason before it can point.',
    test: 'exactly one part qualifies, and the question does not describe where it is',
  },
  calibration: {
    title: 'Difficulty calibration',
    instruction:
      'Count the steps of reasoning that the seed takes, and ask for something that takes two or three more. Add insight, not heavier arithmetic.',
    test: 'a capable student would get it right on some tries and wrong on others',
    universal: true,
  },
  verifiability: {
    title: 'Verifiability conversion',
    instruction:
      'Take something that the image invites one to describe or explain, and turn it into a problem of several steps whose result a rule can check.',
    test: 'a checker needs no judgement to mark it',
    universal: true,
  },
  disambiguation: {
    title: 'Ambiguity reduction',
    instruction:
      'Think of a question that takes more steps than the seed. Then close every second reading of it: fix its scope, its terms and how ties are broken.',
    test: 'two careful readers would do the same work and reach the same result',
    universal: true,
  },
  'visual-dependence': {
    title: 'Adversarial visual dependence',
    instruction:
      'Ask something of several steps that turns on a detail peculiar to this image, where the usual textbook case would mislead. State nothing false.',
    test: 'the best guess of someone without the image is wrong',
    universal: true,
  },
} as const satisfies Record<string, Skill>

export type SkillName = keyof typeof table

/** The reasoning skills of table 10, in its order. */
export const skills: Record<SkillName, Skill> = table
export const skillNames = Object.keys(table) as SkillName[]
