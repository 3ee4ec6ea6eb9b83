import type { Inputs } from '../shell/api'
import { Field } from '../ui/field'
import { Tick } from '../ui/tick'

export type Reading = Omit<Inputs['imports']['preview'], 'origin'>

const encodings = {
  '': 'UTF-8',
  'utf-16': 'UTF-16',
  'windows-1252': 'Western (Windows-1252)',
  'windows-1251': 'Cyrillic (Windows-1251)',
  gb18030: 'Chinese (GB18030)',
  big5: 'Chinese (Big5)',
  shift_jis: 'Japanese (Shift JIS)',
  'euc-kr': 'Korean (EUC-KR)',
}

/** Messages name the command's options, which here are controls. */
export const inFormTerms = (message: string): string =>
  message
    .replace(/Name it with --map question=COLUMN/, 'Choose it as the question column')
    .replace(/say so with --map images=.*/, 'choose it as the images column.')
    .replace(
      /, as in --encoding [^.]*|(?<=say|give) --encoding( utf-16)?/,
      ' so under More options',
    )
    .replace(/--decimal comma or --decimal point/, 'the decimal mark under More options')
    .replace(/--decimal point/, 'a point as the decimal mark under More options')
    .replace(/--fetch-images/, '“Fetch images from URLs”')
    .replace(/--allow-private/, '“Also from private addresses”')

interface Props {
  reading: Reading
  onChange: (change: Reading) => void
}

export function ReadingOptions({ reading, onChange }: Props) {
  const { encoding = '', decimal = '', fetchImages = false, allowPrivate = false } = reading
  return (
    <div className="grid grid-cols-5 gap-3">
      <Field label="Encoding">
        <select
          value={encoding}
          onChange={({ target }) => onChange({ encoding: target.value || undefined })}
        >
          {Object.entries(encodings).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Decimal mark">
        <select
          value={decimal}
          onChange={({ target }) =>
            onChange({ decimal: (target.value || undefined) as Reading['decimal'] })
          }
        >
          <option value="">Automatic</option>
          <option value="point">Point: 2.5</option>
          <option value="comma">Comma: 2,5</option>
        </select>
      </Field>
      <Field label="Licence, if rows state none">
        <input name="licence" spellCheck={false} />
      </Field>
      <Field label="Row limit">
        <input name="limit" type="number" min={1} placeholder="All" />
      </Field>
      <div className="flex flex-col justify-end text-xs">
        <Tick
          checked={fetchImages}
          onChange={({ target }) => onChange({ fetchImages: target.checked })}
        >
          Fetch images from URLs
        </Tick>
        <Tick
          disabled={!fetchImages}
          checked={allowPrivate}
          onChange={({ target }) => onChange({ allowPrivate: target.checked })}
        >
          Also from private addresses
        </Tick>
      </div>
    </div>
  )
}
