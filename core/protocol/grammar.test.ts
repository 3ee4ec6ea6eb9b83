import { expect, test } from 'vitest'
import { z } from 'zod'
import { evidenceField, shortText } from './fields'
import { grammarOf } from './grammar'

test('a grammar asks for every field, and holds no bound that a server would unroll', () => {
  const evidence = z.array(evidenceField([])).max(100).default([])
  const grammar = grammarOf(z.object({ evidence, answer: shortText }))
  expect(grammar).toMatchObject({
    required: ['evidence', 'answer'],
    properties: { evidence: { items: { required: ['what', 'value', 'region'] } } },
  })
  expect(JSON.stringify(grammar)).not.toMatch(/maxLength|maxItems/)
})
