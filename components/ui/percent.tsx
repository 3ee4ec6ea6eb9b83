import { Field } from './field'

interface Props {
  label: string
  share: number
  min?: number
  max?: number
  onChange: (share: number) => void
}

export function Percent({ label, share, min = 0, max = 100, onChange }: Props) {
  return (
    <Field label={label}>
      <input
        type="number"
        required
        min={min}
        max={max}
        step="any"
        defaultValue={+(share * 100).toFixed(4)}
        onChange={({ target }) => target.validity.valid && onChange(target.valueAsNumber / 100)}
      />
    </Field>
  )
}
