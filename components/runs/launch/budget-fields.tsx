import { budgets } from '@/core/budget'
import { Field } from '../../ui/field'
import { FIELD_ROW, NumberField } from './parts'

export function BudgetFields() {
  const shared = { hint: 'Pauses when spent', fallback: 'None' }
  return (
    <div className={FIELD_ROW}>
      <NumberField name="maxCalls" label={budgets.maxCalls.label} {...shared} />
      <NumberField name="maxTotalTokens" label={budgets.maxTotalTokens.label} {...shared} />
      <Field label={budgets.maxCost.label} hint="Needs the endpoint’s prices">
        <input name="maxCost" type="number" min={0} step="any" placeholder="None" />
      </Field>
    </div>
  )
}
