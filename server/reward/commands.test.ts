import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { serveCli, spawnCli } from '@/test/cli'

const env = { VERIEVOL_HOME: mkdtempSync(path.join(tmpdir(), 'verievol-grade-')) }
afterAll(() => rmSync(env.VERIEVOL_HOME, { recursive: true }))

function gradeCli(input, ...args) {
  const { child, ended } = spawnCli(env, 'grade', ...args)
  child.stdin.end(input)
  return ended
}

const right = JSON.stringify({ id: 7, gold: 'B', prediction: 'It is 8.', choices: [4, 8] })
const wrong = JSON.stringify({ gold: 2, prediction: '3' })

test('grade keeps a bad line in its place, and opens no database', async () => {
  const { code, stdout, stderr } = await gradeCli(
    `\uFEFF${right}\r\n\r\n{"id": 8, "gold": 1}\r\n${wrong}`,
  )
  expect(stdout.trim().split('\n').map(JSON.parse)).toMatchObject([
    { id: 7, equivalent: true, answer: 'B' },
    { id: 8, equivalent: false, error: expect.stringMatching(/^Line 3: prediction/) },
    { equivalent: false, outcome: 'different' },
  ])
  expect([code, stderr]).toEqual([2, expect.stringContaining('Line 3')])
  expect(readdirSync(env.VERIEVOL_HOME)).toEqual([])
})

test('grade --json prints one object', async () => {
  expect(await gradeCli(`${right}\n${wrong}\n`, '--json')).toMatchObject({
    code: 0,
    json: { pairs: 2, equivalent: 1, unreadable: 0, results: [{ id: 7 }, { equivalent: false }] },
  })
})

test('reward-server serves until it is interrupted, and opens no database', async () => {
  const { url, stop } = await serveCli(env, 'reward-server', '--beta', '0.5')
  try {
    const body = JSON.stringify({ gold: '8', prediction: 'The answer is 8.' })
    const response = await fetch(`${url}/reward`, { method: 'POST', body })
    expect(await response.json()).toMatchObject({ reward: 0.5 })
  } finally {
    expect((await stop()).code).toBe(0)
  }
  expect(readdirSync(env.VERIEVOL_HOME)).toEqual([])
})
