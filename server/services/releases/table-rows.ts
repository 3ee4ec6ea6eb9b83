import { optionLetter } from '@/core/protocol/problem'
import type { Db } from '@/server/db/types'
import type { TableRow } from '@/server/formats/export/exporter'
import { SEED_QUESTION } from '../settle'
import { idPages, type Selected } from './selected'

/** Every selected sample, flat, as the lists show it. */
export async function* tableRows(db: Db, selected: Selected): AsyncGenerator<TableRow> {
  for await (const ids of idPages(db, selected)) {
    const page = await db.sample.findMany({
      where: { id: { in: ids } },
      omit: { rationale: true, contract: true },
      include: { seed: { select: { sourceId: true, answer: true, licence: true } } },
      orderBy: { id: 'asc' },
    })
    yield* page.map(({ seed, ...sample }) => ({
      sample: sample.id,
      source_id: seed.sourceId,
      question: sample.question,
      options: sample.choices.map((text, index) => `${optionLetter(index)}. ${text}`).join('\n'),
      label: sample.answer,
      // An evolved question has another answer than its seed's.
      supplied_answer: sample.key === SEED_QUESTION ? seed.answer : null,
      state: sample.state,
      verdict: sample.verdict,
      decision: sample.decision,
      reviewers: sample.reviewers.join(', '),
      doubts: sample.doubts.join(', '),
      failed_checks: sample.failedChecks.join(', '),
      confidence: sample.confidence,
      pass_rate: sample.passRate,
      topic: sample.topic,
      route: sample.route,
      operator: sample.operator,
      simulated: sample.simulated,
      licence: seed.licence,
    }))
  }
}
