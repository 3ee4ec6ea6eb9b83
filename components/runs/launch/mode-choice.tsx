import type { LaunchMode } from '@/core/run-settings'
import { modeNames } from '../run-summary'

const modes: Record<LaunchMode, string> = {
  evolve: 'Write harder questions for each seed, gate them, then verify their answers.',
  verify: 'Verify each seed’s own question, and compare with its supplied answer.',
  rollouts: 'Let a student model try each sample, for pass rates and the RL band.',
  calibrate: 'Learn what the verifier is worth on your model, from seeds with known answers.',
}

export function ModeChoice({ mode }: { mode: LaunchMode }) {
  return (
    <div role="radiogroup" aria-label="Mode" className="grid grid-cols-4 gap-3">
      {(Object.keys(modes) as LaunchMode[]).map((name) => (
        <label
          key={name}
          className="flex cursor-pointer items-start gap-2.5 rounded-lg border px-3 py-2 has-checked:border-accent has-checked:bg-accent/5"
        >
          <input
            type="radio"
            name="mode"
            value={name}
            className="mt-0.75 accent-action"
            checked={name === mode}
            onChange={() => history.replaceState(null, '', `?mode=${name}`)}
          />
          <span>
            <b className="block font-semibold">{modeNames[name]}</b>{' '}
            <span className="text-xs text-soft">{modes[name]}</span>
          </span>
        </label>
      ))}
    </div>
  )
}
