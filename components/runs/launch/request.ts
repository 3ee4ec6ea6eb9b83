import type { LaunchRequest } from '@/core/run-settings'
import { roles } from '@/core/trace/model'
import { numberIn, textIn } from '../../ui/field'
import { budgetIn } from './budget-fields'

/** What the launch form's fields say. The server checks it, and fills in what is left out. */
export function requestIn(form: HTMLFormElement): Omit<LaunchRequest, 'dataset'> {
  const data = new FormData(form)
  const text = (name: string) => textIn(form, name) || undefined
  const list = (name: string) => (data.has(name) ? data.getAll(name) : undefined)
  const numbers = (...names: string[]) =>
    Object.fromEntries(names.map((name) => [name, numberIn(form, name)]))
  return {
    ...numbers('limit', 'concurrency', 'maxTokens'),
    ...budgetIn(form),
    ...numbers('candidates', 'keep', 'rewrites', 'rounds', 'draws'),
    mode: text('mode'),
    endpoint: text('endpoint'),
    roles: Object.fromEntries(roles.filter(text).map((role) => [role, text(role)])),
    from: text('from'),
    again: data.has('again'),
    adaptive: data.has('adaptive'),
    seeds: { search: text('search'), form: text('form'), ids: list('seed')?.map(Number) },
    band: numbers('min', 'max'),
    mix: {
      source: text('source'),
      skills: list('skill'),
      contracts: list('contract'),
      custom: list('custom'),
    },
    thresholds: numbers(
      'solverConfidence',
      'verifierConfidence',
      'routeConfidence',
      'duplicateSimilarity',
    ),
  } as Omit<LaunchRequest, 'dataset'>
}
