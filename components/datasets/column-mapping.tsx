import { Field } from '../ui/field'
import type { Preview } from './import-preview'

type Columns = NonNullable<Preview['columns']>

const labels: Record<keyof Columns['used'], string> = {
  question: 'Question',
  choices: 'Choices',
  answer: 'Answer',
  images: 'Images',
  sourceId: 'Id',
  context: 'Context',
  conversation: 'Conversation',
  reply: 'Worked reply',
  licence: 'Licence',
}
const fields = Object.keys(labels) as (keyof typeof labels)[]
const MAIN_FIELDS = 5

interface Props {
  columns: Columns
  map: Record<string, string>
  /** Also the fields that few tables have. */
  showsAll: boolean
  onChange: (map: Record<string, string>) => void
}

export function ColumnMapping({ columns: { all, used }, map, showsAll, onChange }: Props) {
  function choose(field: string, column: string) {
    const others = Object.entries(map).filter(([other]) => other !== field)
    onChange(Object.fromEntries(column ? [...others, [field, column]] : others))
  }
  const shown = fields.filter(
    (field, index) => showsAll || index < MAIN_FIELDS || used[field] || map[field],
  )
  return (
    <div role="group" aria-label="Columns" className="grid grid-cols-5 gap-3">
      {shown.map((field) => (
        <Field key={field} label={`${labels[field]} column`}>
          <select value={map[field] ?? ''} onChange={({ target }) => choose(field, target.value)}>
            <option value="">
              {!map[field] && used[field] ? `${used[field]} (found)` : 'Automatic'}
            </option>
            <option value="-">None</option>
            {all.map(({ name, example }) => (
              <option key={name} value={name}>
                {example === null ? name : `${name}: ${example}`}
              </option>
            ))}
          </select>
        </Field>
      ))}
    </div>
  )
}
