import type { Contents, ReleaseRecord } from '@/core/release/release'
import type { ReleaseRow, Stage } from '@/core/release/row'
import type { AuditRecord, ExportImage, SeedRecord } from '../records'
import type { ExportFolder } from './folder'

interface Format<Takes, Row, Context = string> {
  name: string
  /** One line, for a menu. */
  description: string
  /** Which rows it is given. */
  takes: Takes
  /** What it may write beside images. */
  files: readonly string[]
  /** What its user must know. */
  notes?: readonly string[]
  /** The context is the dataset's name, unless the format says otherwise. */
  write(rows: AsyncIterable<Row>, folder: ExportFolder, context: Context): Promise<void>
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

/** A release's row with its images' bytes, which a pointer lacks. */
export interface TrainingRecord extends ReleaseRow {
  images: (ReleaseRow['images'][number] & { bytes: Uint8Array | null })[]
}

export interface TrainingContext {
  about: Contents | ReleaseRecord
  stage: Stage | undefined
}

export interface TrainingExporter extends Format<'training', TrainingRecord, TrainingContext> {
  /** The first is the default. With none, it takes the rows of both. */
  stages: readonly Stage[]
}

export type Exporter = SeedExporter | AuditExporter | TableExporter | TrainingExporter
