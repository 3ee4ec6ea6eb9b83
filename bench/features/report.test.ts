import { expect, test } from 'vitest'
import { outgrown, reportOf } from './report'

const figure = (job, ms, megabytes = 200) => ({ job, ms, cpuMs: ms, megabytes })

test.each([
  [figure(100, 500), figure(1000, 6000), []],
  [figure(100, 500), figure(1000, 50_000), ['time', 'processor time']],
  [figure(1, 2), figure(1, 9), []],
  [figure(1, 20), figure(1, 200, 900), ['time', 'processor time', 'memory']],
])('from %j to %j, these outgrew the job: %j', (small, large, grown) => {
  expect(outgrown(small, large)).toEqual(grown)
})

test('the report marks the simulated model, and says why a feature has no figure', () => {
  const feature = { name: 'run', via: 'tRPC', simulated: true }
  const report = reportOf([{ feature, figures: [figure(5, 10)], failure: 'at 50 rows: wrong' }])
  expect(report).toContain('simulated model; FAILED')
  expect(report).toContain('run (tRPC) failed at 50 rows: wrong')
})
