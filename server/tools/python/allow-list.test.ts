import { afterAll, describe, expect, it } from 'vitest'
import { plantCanaries } from '@/test/canaries'
import { createPython } from './python'

const canaries = await plantCanaries()
const python = createPython(60_000)
afterAll(() => Promise.all([python.close(), canaries.remove()]))

const run = async (code) => (await python.run(code, [canaries.names], { echo: true }))[0]
const refused = {
  status: 'error',
  detail: expect.stringMatching(/not allowed|NameError/),
  output: '',
}

describe('the way out', () => {
  it.each([
    'open(file).read()',
    'import pathlib\npathlib.Path(file).read_text()',
    'import os\nos.environ[variable]',
    'import js\njs.process.env',
    'from pyodide_js import mountNodeFS',
    'import socket\nsocket.create_connection(("127.0.0.1", port))',
    'try: import os\nexcept Exception: print("hidden")',
    'from . import runner',
    'from collections import abc',
    'from statistics import sys',
    'from operator import attrgetter',
    'from math import __loader__',
    '__import__("os")',
    '__builtins__',
    'eval("1")',
    'getattr(1, "real")',
    '().__class__.__base__',
    '(lambda: 0).__globals__',
    'print.__self__',
    '(x for x in []).gi_frame',
    'class A:\n  gi_frame = 1\n(x for x in []).gi_frame',
    'try: 1 / 0\nexcept Exception as e: e.__traceback__',
    'try: math.nothing\nexcept Exception as e: e.obj',
    '"{0.__globals__}".format(lambda: 0)',
    '"{0:{1.__globals__}}".format(1, lambda: 0)',
    'str.format("{0.__globals__}", lambda: 0)',
    'match (lambda: 0):\n  case object(__globals__=g): print(g)',
  ])('is closed to %j', async (code) => {
    expect(await run(code)).toEqual(refused)
    expect(await canaries.connections()).toBe(0)
  })

  it('is not among the names that modules import for themselves', async () => {
    expect((await run('import statistics\nstatistics.sys')).detail).toMatch(/AttributeError/)
  })
})

describe('state', () => {
  it.each([
    'math.pi = 3',
    'del math.sqrt',
    'for math.pi in [3]: pass',
    'from fractions import Fraction\nFraction.limit_denominator = 0',
    'from fractions import Fraction\nFraction.register(str)',
    'from fractions import Fraction\nFraction.numerator.__init__(abs)',
    'from fractions import Fraction\nclass P(property): pass\nP.__init__(Fraction.numerator, abs)',
    'import statistics\nstatistics.mean.note = 1',
    'import functools, collections\nfunctools.total_ordering(collections.ChainMap)',
    'from decimal import DefaultContext',
    'type(math).note = 1',
  ])('cannot be left by %j', async (code) => {
    expect(await run(code)).toEqual(refused)
  })

  it('is reset where a program may change it', async () => {
    const look = 'import decimal, random\nprint(decimal.getcontext().prec, random.random())\n'
    const first = await run(`${look}decimal.getcontext().prec = 3\nrandom.seed(9)\nsum = 0`)
    expect(await run(`${look}assert sum([1])`)).toEqual(first)
    expect(first.output).toMatch(/^28 0\./)
  })

  it('is not left by a finaliser that runs late', async () => {
    await run(`from decimal import getcontext
class Late:
  def __del__(self, context=getcontext): context().prec = 3
late = Late()
late.itself = late`)
    const busy = 'import decimal\n[[n] for n in range(50_000)]\ndecimal.getcontext().prec'
    expect((await run(busy)).output).toBe('28\n')
  })
})
