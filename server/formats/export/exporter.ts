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

export type SeedExporter = Format<'seeds', SeedRecord<ExportImage>>
export type AuditExporter = Format<'samples', AuditRecord>
export type TrainerExporter = Format<'sft' | 'rl', TrainingRecord>
export type Exporter = SeedExporter | AuditExporter | TrainerExporter
