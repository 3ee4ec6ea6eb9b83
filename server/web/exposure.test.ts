import { expect, test } from 'vitest'
import { exposureOf } from './exposure'

test.each([
  [{ host: '127.0.0.1' }, false],
  [{ host: 'localhost', url: '' }, false],
  [{ host: '::1' }, false],
  [{ host: '127.0.0.1', accounts: true }, true],
  [{ host: '127.0.0.1', url: 'https://verievol.example' }, true],
  [{ host: '0.0.0.0' }, true],
  [{ host: '::' }, true],
  [{ host: '' }, true],
  [{ host: '192.0.2.7' }, true],
  [{ host: '127.0.0.1.example' }, true],
])('%j needs accounts: %s', (options, accounts) => {
  expect(exposureOf(options).accounts).toBe(accounts)
})

test('the public address is an origin and nothing more', () => {
  const originOf = (url) => exposureOf({ host: '::', url }).origin
  expect(originOf('HTTPS://Verievol.example:443/')).toBe('https://verievol.example')
  for (const url of [
    'verievol.example',
    'ftp://a.example',
    'https://a.example/app',
    'https://u:p@a.example',
  ]) {
    expect(() => originOf(url)).toThrow(/must look like/)
  }
})
