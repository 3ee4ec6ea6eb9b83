import { OWN_VERSION, TRACES_FORMAT } from '../own-files'
import type { AttemptRecord, AuditRecord } from '../records'
import type { AuditExporter } from './exporter'

const FILE = 'traces.jsonl'

const NO_ATTEMPT = { attempt: 0, verdict: 'pending', answer: null, events: [] }

function lineOf(sample: AuditRecord, images: string[]) {
  const { seed, question, choices, attempts, current } = sample
  const numberOf = (attempt: AttemptRecord) => attempts.indexOf(attempt) + 1
  const attemptFields = (attempt: AttemptRecord) => {
    const { key, reviews, ...fields } = attempt
    return { attempt: numberOf(attempt), attemptKey: key, ...fields }
  }
  return {
    format: TRACES_FORMAT,
    version: OWN_VERSION,
    sourceId: seed.sourceId,
    question,
    choices,
    images,
    missingImages: seed.missingImages,
    licence: seed.licence,
    extra: seed.extra,
    seed: {
      ...(sample.evolved && { question: seed.question, choices: seed.choices }),
      answer: seed.answer,
    },
    topic: sample.topic,
    route: sample.route,
    operator: sample.operator,
    round: sample.round,
    parent: sample.parent,
    contract: sample.contract,
    state: sample.state,
    label: sample.label,
    flags: sample.flags,
    rollouts: sample.rollouts,
    reviews: attempts
      .flatMap((attempt) =>
        attempt.reviews.map((review) => ({ ...review, attempt: numberOf(attempt) })),
      )
      .sort((a, b) => a.order - b.order)
      .map(({ order, ...review }) => review),
    ...(current ? attemptFields(current) : NO_ATTEMPT),
    otherAttempts: attempts.filter((attempt) => attempt !== current).map(attemptFields),
  }
}

export const traces: AuditExporter = {
  name: 'traces',
  description: 'Every sample with its attempts, events and reviews, for audit',
  takes: 'samples',
  files: [FILE],
  write: (rows, folder) =>
    folder.writeLines(FILE, rows, async (sample) =>
      lineOf(sample, await folder.addImages(sample.seed.images)),
    ),
}
