import { useQuery } from '@tanstack/react-query'
import { contractKinds } from '@/core/answers'
import { contracts } from '@/core/evolve/contracts'
import { skillNames, skills } from '@/core/evolve/skills'
import type { Launch } from '@/core/run-settings'
import { useTRPC } from '../../shell/api'
import { Field } from '../../ui/field'
import { Tick, TickGroup } from '../../ui/tick'
import { FIELD_ROW, Fold, NumberField } from './parts'

export function EvolveFields({ defaults }: { defaults: Launch }) {
  return (
    <div className={FIELD_ROW}>
      <NumberField
        name="candidates"
        label="Candidates"
        hint="Questions a seed (K)"
        fallback={defaults.candidates}
      />
      <NumberField name="keep" label="Keep" hint="The best are verified" fallback={defaults.keep} />
      <NumberField
        name="rewrites"
        label="Rewrites"
        hint="Of a stopped question"
        fallback={defaults.rewrites}
      />
      <NumberField
        name="rounds"
        label="Rounds"
        hint="Evolve the evolved"
        fallback={defaults.rounds}
      />
      <NumberField name="draws" label="Rollouts" hint="Draws on each sample" fallback="None" />
    </div>
  )
}

export function MixFields() {
  const { data: custom = [] } = useQuery(useTRPC().runs.operators.custom.queryOptions())
  return (
    <Fold title="Operator mix">
      <div className={`${FIELD_ROW} items-center`}>
        <div className="col-span-2">
          <Field label="Operators">
            <select name="source">
              <option value="composed">Composed, with your own</option>
              <option value="topic-presets">The paper’s 12 topic presets</option>
              <option value="custom">Only your own</option>
            </select>
          </Field>
        </div>
        <div className="col-span-4 pt-4">
          <Tick name="adaptive">
            Shift toward the operators that yield accepted, in-band samples
          </Tick>
        </div>
      </div>
      <TickGroup
        legend="Only these skills"
        name="skill"
        options={skillNames.map((value) => ({ value, label: skills[value].title }))}
      />
      <TickGroup
        legend="Only these answer contracts"
        name="contract"
        options={contractKinds.map((value) => ({
          value,
          label: contracts[value].title,
          hint: contracts[value].caveat,
        }))}
      />
      {custom.length > 0 && (
        <TickGroup
          legend="Only these of your own"
          name="custom"
          options={custom.map(({ name }) => ({ value: name, label: name }))}
        />
      )}
    </Fold>
  )
}

export function ThresholdFields({ defaults: { mode, thresholds, band } }: { defaults: Launch }) {
  return (
    <Fold title="Thresholds">
      <div className={FIELD_ROW}>
        <NumberField
          share
          name="solverConfidence"
          label="Solver confidence"
          hint="To count toward consensus"
          fallback={thresholds.solverConfidence}
        />
        <NumberField
          share
          name="verifierConfidence"
          label="Verifier confidence"
          hint="To pass"
          fallback={thresholds.verifierConfidence}
        />
        {mode === 'evolve' && (
          <>
            <NumberField
              share
              name="routeConfidence"
              label="Route confidence"
              hint="Below it, route again"
              fallback={thresholds.routeConfidence}
            />
            <NumberField
              share
              name="duplicateSimilarity"
              label="Duplicate similarity"
              hint="From it, a duplicate"
              fallback={thresholds.duplicateSimilarity}
            />
            <NumberField
              share
              name="min"
              label="Pass rate above"
              hint="To seed the next round"
              fallback={band.min}
            />
            <NumberField
              share
              name="max"
              label="Pass rate below"
              hint="To seed the next round"
              fallback={band.max}
            />
          </>
        )}
      </div>
    </Fold>
  )
}
