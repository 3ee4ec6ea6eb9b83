import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { mapAhead } from '../ahead'
import { OWN_VERSION, TRACES_FORMAT } from '../own-files'
import type { AuditAttempt, AuditRecord } from '../records'
import type { AuditExporter } from './exporter'
import { jsonLine } from './folder'

const FILE = 'traces.jsonl'

const NO_ATTEMPT = { attempt: 0, verdict: 'pending', answer: null }
const NO_EVENTS = Buffer.from('[]')
const LINE_END = Buffer.from('}\n')
/** What `jsonLine` escapes. */
const LINE_BREAKS = ['\u0085', '\u2028', '\u2029'].map((char) => Buffer.from(char))

const parsed = (json: Buffer) => JSON.parse(json.toString()) as object

/** Copies the stored events in as the last field, byte for byte where that is safe. */
function withEvents(fields: object, events: Buffer): Buffer | string {
  if (LINE_BREAKS.some((bytes) => events.includes(bytes)))
    return jsonLine({ ...fields, events: parsed(events) })
  const start = `${jsonLine(fields).slice(0, -LINE_END.length)},"events":`
  return Buffer.concat([Buffer.from(start), events, LINE_END])
}

function lineOf(sample: AuditRecord, images: string[]) {
  const { seed, question, choices, attempts, current } = sample
  const numberOf = (attempt: AuditAttempt) => attempts.indexOf(attempt) + 1
  const attemptFields = (attempt: AuditAttempt) => {
    const { key, reviews, eventsJson, ...fields } = attempt
    return { attempt: numberOf(attempt), attemptKey: key, ...fields }
  }
  const fields = {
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
    otherAttempts: attempts
      .filter((attempt) => attempt !== current)
      .map((attempt) => ({ ...attemptFields(attempt), events: parsed(attempt.eventsJson) })),
  }
  return withEvents(fields, current?.eventsJson ?? NO_EVENTS)
}

export const traces: AuditExporter = {
  name: 'traces',
  description: 'Every sample with its attempts, events and reviews, for audit',
  takes: 'samples',
  files: [FILE],
  write: (rows, folder) =>
    pipeline(
      mapAhead(rows, async (sample) => lineOf(sample, await folder.addImages(sample.seed.images))),
      createWriteStream(folder.pathOf(FILE), { highWaterMark: 2 ** 20 }),
    ),
}
