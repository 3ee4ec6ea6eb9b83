import { DEFAULT_DRAWS, type Binding } from '@/core/run-settings'
import { count, words } from '../ui/format'
import { dollars, failuresOf, modeNames, type Run } from './run-summary'

export type Facts = Record<string, string | number>

const placeOf = ({ endpoint }: Binding) =>
  endpoint.source === 'practice' ? 'Built-in simulation' : endpoint.baseUrl

/** What was frozen at launch, as far as it bears on the run's mode. */
export function settingsOf({ settings, mode, maxCalls, maxTotalTokens, maxCost }: Run): Facts {
  const { thresholds, mix, band } = settings
  const roles = Object.entries(settings.roles).map(([role, binding]) => [
    words(role),
    `${binding.model} · ${placeOf(binding)}`,
  ])
  return {
    Model: settings.model,
    Endpoint: placeOf(settings),
    ...Object.fromEntries(roles),
    Concurrency: settings.concurrency,
    'Call budget': maxCalls === null ? 'None' : count(maxCalls),
    ...(maxTotalTokens !== null && { 'Token budget': count(maxTotalTokens) }),
    ...(maxCost !== null && { 'Dollar budget': dollars(maxCost) }),
    'Prompt version': settings.promptVersion,
    ...(mode === 'rollouts'
      ? { Rollouts: settings.draws ?? DEFAULT_DRAWS }
      : {
          'Solver confidence': `${thresholds.solverConfidence} or more`,
          'Verifier confidence': `${thresholds.verifierConfidence} or more`,
        }),
    ...(mode === 'evolve' && {
      Candidates: `${settings.candidates}, keeping ${settings.keep}`,
      Rewrites: settings.rewrites,
      Rounds: settings.rounds,
      Rollouts: settings.draws
        ? `${settings.draws}, for a band of ${band.min} to ${band.max}`
        : 'None',
      Operators: [
        words(mix.source),
        settings.adaptive ? 'adaptive' : [],
        mix.skills ?? [],
        mix.contracts ?? [],
        mix.custom ?? [],
      ]
        .flat()
        .join(', '),
    }),
  }
}

export function resultsOf(run: Run): Facts {
  const { accepted, rejected } = run.samples
  return {
    Mode: modeNames[run.mode],
    Accepted: count(accepted),
    Rejected: count(rejected),
    Failed: count(failuresOf(run)),
    Yield: accepted + rejected ? `${Math.round((100 * accepted) / (accepted + rejected))}%` : '–',
    Calls: count(run.calls),
    'Calls for each accepted': accepted ? (run.calls / accepted).toFixed(1) : '–',
    Tokens: count(run.promptTokens + run.completionTokens),
    Cost: run.cost ? dollars(run.cost) : 'No prices',
  }
}
