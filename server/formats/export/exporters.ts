import { csv } from './csv'
import type { Exporter } from './exporter'
import { rows } from './rows'
import { seeds } from './seeds'
import { traces } from './traces'
import { easyr1 } from './trainers/easyr1'
import { llamaFactory } from './trainers/llama-factory'
import { msSwift } from './trainers/ms-swift'
import { exporterFor } from './trainers/trainer'
import { trl } from './trainers/trl'
import { verl } from './trainers/verl'

export const exporters: readonly Exporter[] = [
  ...[verl, easyr1, trl, llamaFactory, msSwift].map(exporterFor),
  rows,
  seeds,
  traces,
  csv,
]
