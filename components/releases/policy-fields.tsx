import { describeGate } from '@/core/audit/gate'
import type { Policy } from '@/core/release/policy'
import type { Outputs } from '../shell/api'
import { Button } from '../ui/button'
import { Field } from '../ui/field'
import { Notice } from '../ui/notice'
import { Percent } from '../ui/percent'
import { Tick } from '../ui/tick'
import { FacetRules } from './facet-rules'

interface Props {
  policy: Policy
  choices: Outputs['releases']['choices']
  onChange: (change: Partial<Policy>) => void
}

const linesIn = (text: string) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)

export function PolicyFields({ policy, choices, onChange }: Props) {
  const { band } = policy
  return (
    <>
      {policy.gate && (
        <Notice
          tone="accent"
          action={
            <Button small onClick={() => onChange({ gate: null })}>
              Remove
            </Button>
          }
        >
          {describeGate(policy.gate)}
        </Notice>
      )}
      <div className="grid grid-cols-3 items-end gap-3">
        <Percent
          label="Validation, %"
          share={policy.validationShare}
          max={50}
          onChange={(validationShare) => onChange({ validationShare })}
        />
        <Percent
          label="RL pass rate above, %"
          share={band.min}
          onChange={(min) => onChange({ band: { ...band, min } })}
        />
        <Percent
          label="RL pass rate below, %"
          share={band.max}
          onChange={(max) => onChange({ band: { ...band, max } })}
        />
      </div>
      {(['source', 'licence', 'topic'] as const).map((facet) => (
        <FacetRules
          key={facet}
          facet={facet}
          names={choices[facet]}
          policy={policy}
          onChange={onChange}
        />
      ))}
      <Field
        label="Blocked terms"
        hint="One word or phrase a line, in any letter case. Text inside images is not read."
      >
        <textarea
          rows={2}
          style={{ paddingBlock: '0.375rem' }}
          defaultValue={policy.blockedTerms.join('\n')}
          onChange={({ target }) => onChange({ blockedTerms: linesIn(target.value) })}
        />
      </Field>
      <Tick
        checked={policy.excludeContacts}
        onChange={({ target }) => onChange({ excludeContacts: target.checked })}
      >
        Leave out text with an e-mail address or a phone number
      </Tick>
      {choices.simulated && (
        <Tick
          checked={policy.includeSimulated}
          onChange={({ target }) => onChange({ includeSimulated: target.checked })}
        >
          Include simulated samples
        </Tick>
      )}
    </>
  )
}
