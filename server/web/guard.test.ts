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
  expect(refusalOf({ method, headers })).toBeNull()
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
  expect(refusalOf({ method, headers })).toEqual(expect.any(String))
})
