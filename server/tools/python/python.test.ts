import { afterAll, describe, expect, it } from 'vitest'
import { createPython } from './python'

const python = createPython(60_000)
afterAll(() => python.close())

const run = async (code, values = {}) => (await python.run(code, [values], { echo: true }))[0]
const passed = { status: 'passed', detail: '' }

describe('ordinary programs', () => {
  it.each([
    ['math, unasked', 'math.isclose(math.hypot(3, 4), 5)', 'True'],
    ['a star import', 'from math import *\nfloor(degrees(pi))', '180'],
    ['cmath', 'import cmath as c\nc.sqrt(-4).imag', '2.0'],
    [
      'fractions',
      'from fractions import Fraction as F\nF(0.75).limit_denominator(9).numerator',
      '3',
    ],
    ['decimal', 'from decimal import *\ngetcontext().prec = 4\nstr(Decimal(1) / 3)', "'0.3333'"],
    ['rounding', 'from decimal import *\nint(Decimal("2.5").quantize(1, ROUND_HALF_UP))', '3'],
    [
      'statistics',
      'import statistics as s\ns.median([1, 9, 3]), s.NormalDist().cdf(0)',
      '(3, 0.5)',
    ],
    ['itertools', 'from itertools import chain\nlist(chain.from_iterable([[1], [2]]))', '[1, 2]'],
    ['counters', 'from collections import Counter\nCounter("aab").most_common(1)', "[('a', 2)]"],
    ['deques', 'import collections\ncollections.deque([1, 2]).popleft()', '1'],
    ['named tuples', 'from collections import namedtuple\nnamedtuple("P", "x y")(1, 2).y', '2'],
    ['heapq', 'import heapq\nh = [3]\nheapq.heappush(h, 1)\nh[0]', '1'],
    ['typing', 'from typing import List\ndef f(x: List[int]) -> int: return x[0]\nf([4])', '4'],
    ['comprehensions', 'k = 2\nsum(x * k for x in [y for y in range(4) if y])', '12'],
    ['formatting', 'x = 1.256\nf"{x:.1f}" + "{:.2f} {p[0]}".format(x, p=[7])', "'1.31.26 7'"],
    ['huge integers', '(10 ** 30000 // 10 ** 15000) == 10 ** 15000', 'True'],
    ['a main guard', 'if __name__ == "__main__":\n  print("hi", 2, sep="-")', 'hi-2'],
    [
      'deep memoised recursion',
      `from functools import lru_cache
@lru_cache(maxsize=None)
def total(n): return n and n + total(n - 1)
total(800), total.cache_info().misses`,
      '(320400, 801)',
    ],
    [
      'classes',
      `from functools import total_ordering
class Shape:
  made = 0
  def __init__(self, side):
    self._side = self.__hidden = side
    Shape.made += 1
  def __lt__(self, other): return self._side < other._side
@total_ordering
class Square(Shape):
  def __init__(self, side): super().__init__(side)
  @property
  def area(self): return self._side ** 2
class Tile(Square):
  def __init__(self): Square.__init__(self, 1)
Square(3).area, Square(3) > Tile(), Shape.made, type(Tile()).__name__`,
      "(9, True, 3, 'Tile')",
    ],
  ])('runs %s', async (_, code, output) => {
    expect(await run(code)).toEqual({ ...passed, output: `${output}\n` })
  })
})

describe('cases', () => {
  it('gives integers as int and other numbers as float', async () => {
    const values = { a: 3, b: 2.5, c: 1e21, d: -Infinity, e: 'x"\n', f: true, g: null, ℓ: 7 }
    const { output } = await run('a, b, c, d, e, f, g, ℓ', values)
    expect(output).toBe(`(3, 2.5, 1000000000000000000000, -inf, 'x"\\n', True, None, 7)\n`)
  })

  it('gives each case its own namespace and outcome', async () => {
    const code = 'if n == 1: left = 5\nassert 6 / n == 6 or left'
    const results = await python.run(code, [{ n: 1 }, { n: 2 }, { n: 0 }])
    expect(results.map(({ detail }) => detail)).toEqual([
      '',
      "line 2: NameError: name 'left' is not defined",
      'line 2: ZeroDivisionError: division by zero',
    ])
  })

  it.each([
    ['b = a * 2\nassert a > 0; assert b == 7', 'line 2: assert b == 7 with b = 6'],
    ['assert (\n  math.sqrt(a)\n  > 2\n)', 'line 1: assert ( math.sqrt(a) > 2 ) with a = 3'],
    ['def f(k):\n  assert k < a\nf(9)', 'line 2: assert k < a with k = 9, a = 3'],
    ['assert a == 1, f"got {a}"', 'line 1: assert a == 1, f"got {a}" with a = 3 (got 3)'],
    ['é = "π"; assert a < 0', 'line 1: assert a < 0 with a = 3'],
    ['raise AssertionError("no")', 'line 1: raise AssertionError("no")'],
    ['def f():\n  assert a < 0\ntry: f()\nfinally: pass', 'line 2: assert a < 0 with a = 3'],
    ['try: assert a < 0\nexcept Exception: raise', 'line 1: assert a < 0 with a = 3'],
  ])('explains the false assertion in %j', async (code, detail) => {
    expect(await run(code, { a: 3 })).toMatchObject({ status: 'failed', detail })
  })

  it.each([
    ['assert (', /^line 1: SyntaxError/],
    ['x = 1\0', /SyntaxError/],
    ['import numpy as np', /numpy cannot be imported; the modules are .*fractions/],
    ['def f(): f()\nf()', /RecursionError/],
    ['x = [0] * 10 ** 8', /memory limit/],
    ['x = []\nwhile True: x.append(bytes(10 ** 7))', /memory limit/],
    ['class E(Exception):\n  def __str__(self): return 1 / 0\nraise E()', /^line 3: E/],
    ['raise Exception.__class__("E", (Exception,), {})("x" * 9999)', /^.{600}$/],
  ])('reports an error for %j, and carries on', async (code, detail) => {
    expect(await run(code)).toMatchObject({
      status: 'error',
      detail: expect.stringMatching(detail),
    })
    expect(await run('1 + 1')).toMatchObject({ output: '2\n' })
  })

  it('refuses an overlong program', async () => {
    expect((await run('x = 1\n'.repeat(5000))).detail).toMatch(/longer than 20000/)
  })

  it('cuts long output', async () => {
    const { status, output } = await run('for i in range(50_000): print(i)')
    expect([status, output.length, output.at(-1)]).toEqual(['passed', 2000, '…'])
  })

  it('keeps concurrent calls apart', async () => {
    const numbers = Array.from({ length: 100 }, (_, n) => n)
    const results = await Promise.all(numbers.map((n) => run('n', { n })))
    expect(results.map(({ output }) => Number(output))).toEqual(numbers)
  })
})

describe('time limits', () => {
  const cases = [{ n: 0 }, { n: 1 }, { n: 0 }]
  const details = [
    '',
    'the program ran past the time limit',
    'not run: earlier, the program ran past the time limit',
  ]

  it.each([
    ['a loop', 'while n: pass', { cpuMs: 1500, clockMs: 60_000 }],
    ['code that cannot be interrupted', '0.5 in range(n * 2 ** 60)', { cpuMs: 1e6, clockMs: 2000 }],
  ])('stops %s once, keeping the cases before it', async (_, code, limits) => {
    const hurried = createPython(60_000, limits)
    try {
      const [stopped, queued] = await Promise.all([hurried.run(code, cases), hurried.run('', [{}])])
      expect(stopped.map(({ detail }) => detail)).toEqual(details)
      expect(queued).toMatchObject([passed])
    } finally {
      await hurried.close()
    }
  })
})
