import { expect, test } from 'vitest'
import { refusalOf } from './guard'

const host = '127.0.0.1:3000'

test.each([
  ['a script on this machine', 'POST', { host }],
  ['the app itself', 'POST', { host, origin: `http://${host}`, 'sec-fetch-site': 'same-origin' }],
  ['a tunnel', 'GET', { host: 'localhost:8080' }],
  ['IPv6', 'GET', { host: '[::1]:3000' }],
  [
    'a link from elsewhere',
    'GET',
    { host, 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' },
  ],
])('%s is let in', (_, method, headers) => {
  expect(refusalOf({ method, headers }, { accounts: false })).toBeNull()
})

test.each([
  ['a rebound name', 'GET', { host: 'evil.example:3000' }],
  ['a name that only starts like loopback', 'GET', { host: '127.0.0.1.evil.example' }],
  ['no host', 'GET', {}],
  ["another site's script", 'POST', { host, origin: 'http://evil.example' }],
  ["another site's form", 'POST', { host, origin: 'null', 'sec-fetch-dest': 'document' }],
  [
    'a page on another local port',
    'GET',
    { host, 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'image' },
  ],
])('%s is refused', (_, method, headers) => {
  expect(refusalOf({ method, headers }, { accounts: false })).toEqual(expect.any(String))
})

const origin = 'https://verievol.example'

test.each([
  ['the public name', { origin }, { host: 'verievol.example', origin }, null],
  ['a proxy that names its upstream', { origin }, { host: 'app:3000', origin }, null],
  ['a name on the local network', {}, { host: 'lab:3000', origin: 'http://lab:3000' }, null],
  [
    'the public name without TLS',
    { origin },
    { host: 'verievol.example', origin: 'http://verievol.example' },
    /Open the app at/,
  ],
  [
    'a sibling site',
    { origin },
    { host: 'verievol.example', 'sec-fetch-site': 'same-site' },
    /other sites/,
  ],
  ['TLS that the app was not told of', {}, { host: 'verievol.example', origin }, /--url/],
])('with accounts, %s', (_, exposure, headers, why) => {
  const refusal = refusalOf({ method: 'POST', headers }, { accounts: true, ...exposure })
  expect(refusal).toEqual(why && expect.stringMatching(why))
})
