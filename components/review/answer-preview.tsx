import type { ReactNode } from 'react'
import { readAnswer, type Contract } from '@/core/answers'
import { AnswerText } from './answer'

/** What a reviewer typed, as the answer to send. Null until it fits the contract. */
export function typedAnswer(text: string, contract: Contract): string | null {
  const reading = text.trim() ? readAnswer(text, contract) : undefined
  if (!reading?.ok) return null
  return contract.kind === 'choice' ? reading.canonical : text.trim()
}

interface Props {
  text: string
  sample: { contract: Contract; choices: string[] }
  children?: ReactNode
}

/** How the checker reads a typed answer, or why it cannot. */
export function AnswerPreview({ text, sample: { contract, choices }, children }: Props) {
  const reading = readAnswer(text, contract)
  if (!reading.ok) return <span className="text-bad">{reading.reason}</span>
  return (
    <span>
      <b className="font-semibold text-ink">
        <AnswerText answer={typedAnswer(text, contract) ?? text} choices={choices} />
      </b>{' '}
      reads as <code className="source">{reading.canonical}</code>
      {children}
    </span>
  )
}
