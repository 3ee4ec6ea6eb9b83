import { expect, it } from 'vitest'
import { contentFilter } from './content-filter'

const refusalOf = contentFilter({
  blockedTerms: ['Acme Corp', 'art', 'C++', '机密'],
  excludeContacts: true,
})

it.each([
  ['Sales at ACME\ncorp.', 'blocked term'],
  ['Modern ａｒｔ', 'blocked term'],
  ['in C++17', 'blocked term'],
  ['这是机密文件', 'blocked term'],
  ['Write to a.b+c@mail.example.org.', 'e-mail'],
  ['Ring +44 20 7946 0958', 'phone'],
  ['(415) 555-0132', 'phone'],
  ['at 415-555-0132.', 'phone'],
  ['Office: 020 7946 0958', 'phone'],
  ['Tel. 5550132', 'phone'],
  ['电话：13800000000', 'phone'],
])('refuses %j', (text, reason) => expect(refusalOf(text)).toContain(reason))

it.each([
  'Read the chart.',
  '5 pens @ 2.50 each, or 3@1.25',
  'What is 123456789+987654321, or 1 +234567890?',
  'From 2019-2020 to 2024-01-15 12:30',
  '1 000 000 000 and 3.1415926535 and 0.000123456789',
  'The values 120 340 5600 and 100-200-300',
])('keeps %j', (text) => expect(refusalOf(text)).toBeNull())
