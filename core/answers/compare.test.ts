import { describe, expect, test } from 'vitest'
import { compareAnswers, readAnswer } from '.'

const any = { kind: 'expression' }

/** One pair a line, with `  ~  ` between its answers. */
const pairs = (table) =>
  table.raw[0]
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/ +~ +/))

function outcome(a, b, contract = any) {
  const forward = compareAnswers(a, b, contract).outcome
  expect(compareAnswers(b, a, contract).outcome).toBe(forward)
  return forward
}

const equalPairs = pairs`
  0.5  ~  1/2
  50%  ~  \frac12
  50\%  ~  50
  .75  ~  ¾
  2\frac{1}{4}  ~  2.25
  -2 1/4  ~  -\dfrac{9}{4}
  3½  ~  3.5
  0.\overline{6}  ~  2/3
  0.1\dot{6}  ~  1/6
  0.6666666666666666  ~  2/3
  12,345.60  ~  12345.6
  1{,}000{,}000  ~  10^6
  40\,000  ~  4e4
  3.2 \times 10^{-3}  ~  0.0032
  1.5 million  ~  1,500,000
  twenty-one  ~  21
  two thirds  ~  \frac23
  十二  ~  12
  3 out of 8  ~  0.375
  4 and a half  ~  4.5
  3rd  ~  3
  |PQ| = 6  ~  6
  P(\text{red}) = 0.2  ~  1/5
  x \in \{1, 2\}  ~  2, 1
  a = 1, b = 2; a = 3, b = 4  ~  (3,4)or(1,2)
  −７  ~  -7
  +4  ~  4.00
  \sqrt{50}  ~  5√2
  \sqrt[3]{-27}  ~  -3
  8^{2/3}  ~  4
  \frac{1}{\sqrt3}  ~  sqrt(3)/3
  \sqrt{3+2\sqrt2}  ~  1+\sqrt2
  2**10  ~  1024
  2^3^2  ~  512
  -3^2  ~  -9
  \frac{3\pi}{4}  ~  3*pi/4
  3π  ~  3pi
  e^{2}  ~  exp(2)
  e^{i\pi}  ~  -1
  (1+i)^2  ~  2i
  \sqrt{-9}  ~  3i
  |3+4i|  ~  5
  \frac{7!}{5!}  ~  42
  \binom{9}{2}  ~  36
  {6 \choose 3}  ~  20
  \log_3 81  ~  4
  \log 1000  ~  3
  \ln 8  ~  3\ln 2
  \sin 30^\circ  ~  0.5
  \cos\frac{\pi}{2}  ~  0
  \tan^{-1}(1)  ~  \pi/4
  \arccos(-1)  ~  \pi
  \lfloor 7/2 \rfloor  ~  3
  +\infty  ~  infinity
  9^9^9^9  ~  9^{9^{9^{9}}}
  65°  ~  65
  65^{\circ}  ~  65 degrees
  60°  ~  \frac{\pi}{3}
  180°  ~  \pi \text{ rad}
  12°30'  ~  12.5°
  180° - 2x  ~  180 - 2x
  7\,\text{cm}  ~  7
  7 m  ~  700cm
  7m  ~  7 metres
  2 m²  ~  20000 square centimeters
  1.5 L  ~  1500 cm^3
  36 km/h  ~  10 m/s
  9.8 \mathrm{m/s^2}  ~  9.8
  3 feet  ~  36 in
  1 hour and 15 minutes  ~  75 min
  5厘米  ~  50 mm
  9\pi \text{ square units}  ~  9\pi
  \$4.50  ~  4.5
  $0.25  ~  25 cents
  -$3  ~  -3
  21°C  ~  21 degrees Celsius
  6 marbles  ~  6
  -2 cars per day  ~  -2
  2:3  ~  4 : 6
  2:3  ~  \frac{2}{3}
  1:2:3  ~  2:4:6
  AB:CD = 2:5  ~  2:5
  4:15 p.m.  ~  16:15
  04:15  ~  4:15 PM
  3 o'clock  ~  3:00
  \pm 3  ~  -3, 3
  2 ± \sqrt5  ~  2-\sqrt5 \text{ or } 2+\sqrt5
  x = 2 or x = 7  ~  7, 2
  x_1 = 2, x_2 = 7  ~  \{7, 2\}
  (0.5, -2)  ~  \left(\frac12,-2\right)
  P(1, 2)  ~  (1,2)
  (1,234)  ~  (1, 234)
  (x, y) = (4, 1)  ~  y = 1, x = 4
  x = 4, y = 1  ~  (4, 1)
  (1,2), (3,4)  ~  (3,4), (1,2)
  [1, 2, 3]  ~  1, 2, 3
  \emptyset  ~  \{\}
  (2, 5]  ~  2 < x \le 5
  x \in [3, \infty)  ~  3 \leq x
  (-\infty, 1) \cup (4, \infty)  ~  x > 4 or x < 1
  [0,1] \cup [1,2]  ~  [0, 2]
  \{x \mid x \ge 2\}  ~  [2, +\infty)
  x \ne 0  ~  (-∞,0)∪(0,∞)
  \mathbb{R}  ~  (-\infty, \infty)
  x > 1 and x < 3  ~  (1, 3)
  -2x > 6  ~  x < -3
  \begin{pmatrix}1&0.5\\2&3\end{pmatrix}  ~  \begin{bmatrix} 1 & \frac12 \\ 2 & 3 \end{bmatrix}
  \begin{pmatrix}1&2\\3&4\end{pmatrix}  ~  [[1,2],[3,4]]
  \begin{pmatrix}1\\2\\3\end{pmatrix}  ~  (1,2,3)
  (x+1)^2  ~  x² + 2x + 1
  \frac{x^2-1}{x-1}  ~  x+1
  2ab  ~  b \cdot 2a
  ab  ~  b \times a
  2m  ~  m + m
  4/3πr^3  ~  \frac{4\pi r^3}{3}
  \sin 2\theta  ~  2\sin θ\cos θ
  \sqrt{x^2}  ~  |x|
  \sqrt{1-x^2}  ~  (1-x^2)^{1/2}
  \ln(xy)  ~  \ln x + \ln y
  (n+1)!  ~  (n+1) \cdot n!
  2^{n+1}  ~  2 \cdot 2^n
  a_1 + a_2  ~  a_{2}+a_{1}
  y = 3x - 2  ~  3x - 2
  f(x) = x^2  ~  x^2
  y = 3x - 2  ~  6x - 2y = 4
  y = 4/x  ~  xy = 4
  x^2 + y^2 = 9  ~  \frac{x^2}{9} + \frac{y^2}{9} = 1
  y \le 2x + 1  ~  2x - y ≥ -1
  \angle ABC = 40^\circ  ~  40
  Area = 12 cm²  ~  12
  17 + 5 = 22  ~  22
  \sqrt{7} \approx 2.65  ~  \sqrt7
  \sqrt{7} \approx 2.65  ~  2.65
  6/8 or 3/4  ~  0.75
  1/4 (25%)  ~  0.25
  2010-2011  ~  2010 – 2011
  \text{North America}  ~  north america
  the grey circle  ~  Gray circle.
  counter-clockwise  ~  anticlockwise
  A B C  ~  ABC
  Yes  ~  true
  47,\! 250  ~  47250
  \\frac{3}{8}  ~  0.375
  a thousand  ~  1000
  6 (six)  ~  6
  6 \text{ (kg)}  ~  6000 g
  no solutions  ~  \emptyset
  PQ ⊥ RS  ~  PQ \perp RS
  triangle PQR  ~  △PQR
  \frac12\begin{pmatrix}4\\6\end{pmatrix}  ~  (2, 3)
  \begin{bmatrix}5&1\end{bmatrix} - \begin{bmatrix}2&4\end{bmatrix}  ~  (3, -3)
  \begin{pmatrix}1&2\\0&1\end{pmatrix}\begin{pmatrix}1&0\\3&1\end{pmatrix}  ~  [[7,2],[3,1]]
  red and blue  ~  blue, red
  **14**  ~  \boxed{\textbf{14}}
`

const differentPairs = pairs`
  0.33  ~  1/3
  0.333333  ~  1/3
  3.14159  ~  \pi
  1e-12  ~  2e-12
  2^{-200}  ~  2^{-201}
  e^{-200}  ~  0
  \frac{1}{900!}  ~  \frac{1}{901!}
  9007199254740993  ~  9007199254740992
  0.1234567890123456  ~  0.1234567890123457
  \sqrt{10^{20}+1}  ~  10^{10}
  5  ~  -5
  5  ~  5!
  5  ~  5i
  5  ~  5x
  5  ~  5 million
  5  ~  5 pi
  5  ~  5 squared
  x = 2 and y = 3  ~  x = 2 or y = 3
  linear  ~  non-linear
  5  ~  \pm 5
  5  ~  5 or 6
  5  ~  x > 5
  \infty  ~  -\infty
  2\frac{1}{2}  ~  1
  5%  ~  0.5
  5 cm  ~  5 m
  5 cm  ~  5 cm²
  5 kg  ~  5 km
  $5  ~  5 cents
  90°  ~  90 rad
  3:30  ~  1:10
  12:00  ~  1:00
  4:15 am  ~  4:15 pm
  2:3  ~  3:2
  0:3  ~  0:5
  (1, 2)  ~  (2, 1)
  (1, 2)  ~  [1, 2]
  [1, 2)  ~  (1, 2]
  [1, 2)  ~  1, 2
  1, 2  ~  1, 2, 3
  1, 1, 2  ~  1, 2, 2
  x = 1, y = 2  ~  x = 2, y = 1
  x < 3  ~  x \le 3
  x < 3  ~  y < 3
  x < 1 or x > 4  ~  1 < x < 4
  x = 5  ~  y = 5
  x + y = 3  ~  3
  2x = 6  ~  6
  y = 2x + 1  ~  y = 2x - 1
  y < 2x  ~  y > 2x
  2x - y + 7 = 0  ~  2x + 5y + 8 = 0
  2 < 3  ~  4 < 9
  x  ~  |x|
  |x - 50|  ~  50 - x
  (-1)^n  ~  (-1)^{n+1}
  \pi R^2  ~  \pi r^2
  a + c  ~  2b
  \begin{pmatrix}1&2\\3&4\end{pmatrix}  ~  \begin{pmatrix}1&3\\2&4\end{pmatrix}
  \begin{pmatrix}1&2\\0&1\end{pmatrix}\begin{pmatrix}1&0\\3&1\end{pmatrix}  ~  [[1,2],[3,7]]
  6 (six)  ~  36
  \boxed{3}, or maybe \boxed{6}  ~  6
  no  ~  on
  listen  ~  silent
  yes  ~  no
  increasing  ~  not increasing
  B2  ~  2B2
  The mean rises by 1  ~  The mean falls by 1
`

const undecidedPairs = pairs`
  2m  ~  2
  2019-2020  ~  -1
  9^9^9^9  ~  5
  1/0  ~  2/0
  1 + e^{-200}  ~  1
  \sqrt{10^{100}+1}  ~  10^{50}
  5 apples  ~  5 pears
  5  ~  not 5
  5  ~  at least 5
  5  ~  5 dozen
  12:30  ~  0.4
  Ann, Bo, Cy  ~  Cy, Bo, Ann
  x = 1, y = 2  ~  2, 1
  \int x dx  ~  \frac{x^2}{2}
  y = \ln x  ~  e^y = x
  Sorry, I cannot see the image  ~  Sorry, I cannot see the image
`

describe('with no contract beyond "a short answer"', () => {
  test.each(equalPairs)('%s equals %s', (a, b) => expect(outcome(a, b)).toBe('equal'))
  test.each(differentPairs)('%s differs from %s', (a, b) => expect(outcome(a, b)).toBe('different'))
  test.each(undecidedPairs)('%s against %s is undecided', (a, b) =>
    expect(outcome(a, b)).toBe('undecided'),
  )

  test.each([...new Set([...equalPairs, ...differentPairs].flat())])(
    '%s equals its canonical form, which is final',
    (text) => {
      const { canonical } = readAnswer(text, any)
      expect(outcome(text, canonical), canonical).toBe('equal')
      expect(readAnswer(canonical, any).canonical).toBe(canonical)
    },
  )
})
