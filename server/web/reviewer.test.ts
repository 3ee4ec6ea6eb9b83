import { expect, test } from 'vitest'
import { reviewerOf } from './reviewer'

test.each([
  ['', 'local'],
  ['other=1; verievol-reviewer=%E7%AC%AC%E4%BA%8C%20b; last=2', '第二 b'],
  ['not-verievol-reviewer=x', 'local'],
  ['verievol-reviewer=%20', 'local'],
  ['verievol-reviewer=100%', '100%'],
])('the cookie %j names %s', (cookie, name) => {
  expect(reviewerOf(new Headers({ cookie }))).toBe(name)
})
