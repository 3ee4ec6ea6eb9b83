import type { AuditRecord, ExportImage, SeedRecord, TrainingRecord } from '../records'
import type { ExportFolder } from './folder'

interface Format<Takes, Row> {
  name: string
  /** One line, for a menu. */
  description: string
  /** Which rows it is given. `sft` ones have a rationale, and `rl` ones a checker. */
  takes: Takes
  /** What it writes beside images. */
  files: readonly string[]
  /** What its user must know. */
  notes?: readonly string[]
  write(rows: AsyncIterable<Row>, folder: ExportFolder, dataset: string): Promise<void>
}

export const tableColumns = [
  'sample',
  'source_id',
  'question',
  'options',
  'label',
  'supplied_answer',
  'state',
  'verdict',
  'decision',
  'reviewers',
  'doubts',
  'failed_checks',
  'confidence',
  'pass_rate',
  'topic',
  'route',
  'operator',
  'simulated',
  'licence',
] as const
export type TableRow = Record<(typeof tableColumns)[number], string | number | boolean | null>

export type SeedExporter = Format<'seeds', SeedRecord<ExportImage>>
export type AuditExporter = Format<'samples', AuditRecord>
export type TableExporter = Format<'table', TableRow>
export type TrainerExporter = Format<'sft' | 'rl', TrainingRecord>
export type Exporter = SeedExporter | AuditExporter | TableExporter | TrainerExporter
