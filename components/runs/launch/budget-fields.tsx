import { budgets, type Budget } from '@/core/budget'
import { Field, numberIn } from '../../ui/field'
import { FIELD_ROW, NumberField } from './parts'

export const budgetIn = (form: HTMLFormElement): Budget =>
  Object.fromEntries(Object.keys(budgets).map((name) => [name, numberIn(form, name)]))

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
