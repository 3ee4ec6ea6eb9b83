import { contractSchema, inferContract } from '@/core/answers'
import { InputError } from '@/core/errors'
import { EDITED, questionEditSchema, type QuestionEdit } from '@/core/review/edit'
import { editEvent } from '@/core/review/edit-gate'
import { addAttempts } from '../attempts'
import { settingsAfter } from '../runs/rerun'
import { evolvedKey } from '../sample-key'
import type { Reviewing } from './blind'

/** Makes a child sample that asks the edited question, and queues it. Its parent is untouched. */
export async function editQuestion(wb: Reviewing, input: QuestionEdit): Promise<{ id: number }> {
  const { sampleId: parentId, endpoint, question, choices } = questionEditSchema.parse(input)
  const parent = await wb.db.sample.findUnique({
    where: { id: parentId },
    include: { seed: { select: { question: true, choices: true } } },
  })
  if (!parent) throw new InputError(`There is no sample ${parentId}.`)
  const { datasetId, seedId, topic, route, round, seed } = parent
  const key = evolvedKey(question, choices)
  const keyOf = (asked: typeof seed) => evolvedKey(asked.question.trim(), asked.choices)
  if (key === keyOf(parent)) throw new InputError('The question is as it was. Change it first.')
  if (key === keyOf(seed)) throw new InputError('That is the seed’s own question.')

  // The old unit or rounding may be just what the edit changed, so they are read anew.
  const contract = contractSchema.parse(inferContract({ question, choices }))
  const frozen = await settingsAfter(wb, [parent.runId], endpoint)
  return wb.db.$transaction(async (tx) => {
    const lineage = { datasetId, seedId, parentId, topic, route, round, operator: EDITED }
    const [child] = await tx.sample.createManyAndReturn({
      data: { ...lineage, key, question, choices, contract },
      skipDuplicates: true,
      select: { id: true },
    })
    if (!child) {
      const twin = await tx.sample.findUnique({ where: { seedId_key: { seedId, key } } })
      throw new InputError(`Sample ${twin?.id} asks this question already.`)
    }
    const run = await tx.run.create({ data: { datasetId, mode: 'rerun', ...frozen } })
    const edit = editEvent(wb.reviewer, parent)
    await addAttempts(tx, run.id, [{ sampleId: child.id, contract, events: [edit], verify: true }])
    return child
  })
}
