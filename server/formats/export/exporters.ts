import { csv } from './csv'
import type { Exporter } from './exporter'
import { llamaFactory } from './llama-factory'
import { seeds } from './seeds'
import { traces } from './traces'
import { verl } from './verl'

export const exporters: readonly Exporter[] = [seeds, traces, csv, verl, llamaFactory]
