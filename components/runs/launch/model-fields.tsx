import Link from 'next/link'
import { expectedCalls } from '@/core/estimate'
import type { Launch } from '@/core/run-settings'
import { roles, type Role } from '@/core/trace/model'
import type { Outputs } from '../../shell/api'
import { Field } from '../../ui/field'
import { words } from '../../ui/format'
import { FIELD_ROW, Fold, NumberField } from './parts'

type Endpoints = Outputs['endpoints']['list']

const optionsOf = (endpoints: Endpoints) =>
  endpoints.map(({ id, name, model, simulated }) => (
    <option key={id} value={id}>
      {name} ({simulated ? 'simulated' : model})
    </option>
  ))

export function EndpointField({ endpoints, chosen }: { endpoints: Endpoints; chosen?: string }) {
  const hint = (
    <>
      {endpoints.find(({ id }) => id === chosen)?.simulated && 'It knows only the drawn figures. '}
      <Link href="/settings" className="link underline">
        Add an endpoint
      </Link>
    </>
  )
  return (
    <Field label="Endpoint" hint={hint}>
      <select name="endpoint">{optionsOf(endpoints)}</select>
    </Field>
  )
}

const duties: Record<Role, string> = {
  router: 'Tags the figure',
  evolver: 'Writes questions',
  judge: 'Scores and gates them',
  probe: 'Tries them with no image',
  solver: 'Proposes answers',
  verifier: 'Seeks to refute them',
  reader: 'Reads cited crops',
  decider: 'Weighs objections',
  student: 'Makes the rollouts',
}

export function RoleFields({ endpoints, launch }: { endpoints: Endpoints; launch: Launch }) {
  const calls = expectedCalls(launch)
  return (
    <Fold title="Models by role">
      <p className="text-soft">
        A verifier and a reader on another model than the solvers’ share fewer of their blind spots.
      </p>
      <div className={FIELD_ROW}>
        {roles
          .filter((role) => calls[role])
          .map((role) => (
            <Field key={role} label={words(role)} hint={duties[role]}>
              <select name={role}>
                <option value="">The run’s own</option>
                {optionsOf(endpoints)}
              </select>
            </Field>
          ))}
        <NumberField
          name="maxTokens"
          label="Longest reply"
          hint="In tokens, with thinking"
          fallback="No limit"
        />
      </div>
    </Fold>
  )
}
