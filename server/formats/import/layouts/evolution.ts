import { inferContract } from '@/core/answers'
import { contentKey } from '../../identity'
import { SEEDS_OWN, type ImportRecord, type Json, type JsonObject } from '../../records'
import { matchColumns, plain } from '../columns'
import type { Importer } from '../importer'
import { isObject } from '../json'
import { seedRows } from './seed-rows'

/** The column that each of the released scripts adds, in the order in which they run. */
const STAGES = [
  'evol_question',
  'content',
  'selected_content',
  'answer_quality_check',
  'sft_content',
]

/** Each reply with its reasoning, the one that the scripts went on with first. */
const REPLIES = {
  selected_content: 'reasoning_content',
  content: 'reasoning_content',
  sft_content: 'sft_reasoning_content',
}

/** How many of the scripts a file has been through, from evolving on. */
export const stageOf = (head: readonly JsonObject[]): number =>
  head.some((row) => 'evol_question' in row)
    ? STAGES.filter((column) => head.some((row) => column in row)).length
    : 0

const textOf = (cell: Json | undefined) => (typeof cell === 'string' ? cell.trim() : '')

/** No verifier has seen these answers, so each is a pending sample with a supplied answer. */
function asPending({ seed }: ImportRecord): ImportRecord {
  const { question, choices, answer, extra } = seed
  const [reply, reasoning] = Object.entries(REPLIES).find(([name]) => textOf(extra[name])) ?? []
  const words = [reasoning, reply].map((name) => textOf(extra[name ?? '']))
  const check = extra.answer_quality_check
  const judged = textOf(isObject(check) ? check.overall_assessment : null).replace('_', ' ')
  const rationale = answer && words[0] ? words[0] : words[1] !== answer && words[1]
  return {
    seed,
    sample: {
      ...SEEDS_OWN,
      question,
      choices,
      contract: inferContract(seed),
      topic: textOf(extra.topic).replace('Medical Imaging Analysis', 'Medical Imaging') || null,
      attempts: [
        {
          key: contentKey([answer, words, judged]),
          origin: 'evolution',
          verdict: 'pending',
          answer,
          rationale: (answer && rationale) || null,
          confidence: null,
          reason: `No verifier has checked this.${judged && ` The source's own check calls it ${judged.toLowerCase()}.`}`,
          checks: {},
          simulated: false,
          reviews: [],
          events: [{ kind: 'foreign', path: 'source', source: 'evolution', data: extra }],
        },
      ],
    },
  }
}

/** A file of the paper's released evolution scripts, once it has evolved questions. */
export const evolution: Importer = {
  name: 'evolution',
  recognises: ({ head }) => stageOf(head) > 0,
  async *read(source) {
    // The scripts pass on all that a seed had, and none of that belongs to the evolved question.
    const columns = {
      ...matchColumns(source.head, {}),
      ...{ conversation: [], choices: [], answer: [], context: [] },
      question: [plain('evol_question')],
      reply: Object.keys(REPLIES).map(plain),
    }
    for await (const { row, record } of seedRows(source, columns))
      yield { row, record: async () => asPending(await record()) }
  },
}
