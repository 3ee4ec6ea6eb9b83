import { isCall, isInteger, type Expression } from './expression'

const constants: Record<string, string> = { pi: '\\pi', e: 'e', i: 'i', infinity: '\\infty' }
const commands = /^(?:(?:arc)?(?:sin|cos|tan)h?|cot|sec|csc|exp|ln|log|min|max|gcd)$/

const isSum = (expression: Expression) =>
  ['add', 'subtract', 'negate'].some((name) => isCall(expression, name))

const isAtom = (expression: Expression) =>
  expression.type !== 'call' || expression.args.length === 0

const factor = (part: Expression) => (isSum(part) ? `(${toLatex(part)})` : toLatex(part))
const operand = (part: Expression) => (isAtom(part) ? toLatex(part) : `(${toLatex(part)})`)

/** Leaves out the dot only where the grammar reads the same product back. */
function product(left: string, right: string): string {
  const startsName = /^[A-Za-z]/.test(right)
  const isClear =
    /^(?:\\(?!frac)|[(A-Za-z])/.test(right) &&
    !(/(?:^|[^\\a-z])[fgh]'*$|\.\d+$/.test(left) && right.startsWith('(')) &&
    !(
      /\\angle [\w ]+$|\\triangle [\w ]+$|m$/.test(left) &&
      /^(?:[A-Z]|\\angle|\\triangle)/.test(right)
    )
  if (!isClear) return `${left} \\cdot ${right}`
  return startsName && /[A-Za-z]$/.test(left) ? `${left} ${right}` : left + right
}

export function toLatex(expression: Expression): string {
  if (expression.type === 'name') return expression.name
  if (expression.type === 'number') return expression.text.replace(/\((\d+)\)/, '\\overline{$1}')
  const { name, args } = expression
  const [a, b] = args as [Expression, Expression]
  switch (name) {
    case 'add':
      return `${toLatex(a)} + ${factor(b)}`
    case 'subtract':
      return `${toLatex(a)} - ${factor(b)}`
    case 'negate':
      return `-${factor(a)}`
    case 'multiply':
      return product(factor(a), isCall(b, 'multiply') ? operand(b) : factor(b))
    case 'divide':
      return `\\frac{${toLatex(a)}}{${toLatex(b)}}`
    case 'power':
      return `${operand(a)}^{${toLatex(b)}}`
    case 'root':
      return `\\sqrt${isInteger(b) && b.text === '2' ? '' : `[${toLatex(b)}]`}{${toLatex(a)}}`
    case 'binom':
      return `\\binom{${toLatex(a)}}{${toLatex(b)}}`
    case 'factorial':
      return `${operand(a)}!`
    case 'doubleFactorial':
      return `${operand(a)}!!`
    case 'radians':
      return `${operand(a)}^\\circ`
    case 'abs':
      return toLatex(a).includes('|') ? `\\operatorname{abs}(${toLatex(a)})` : `|${toLatex(a)}|`
    case 'floor':
    case 'ceil':
      return `\\l${name} ${toLatex(a)} \\r${name}`
  }
  if (args.length === 0) return constants[name]!
  if (name === 'log' && args.length === 2) return `\\log_{${toLatex(b)}}(${toLatex(a)})`
  const command = commands.test(name) ? `\\${name}` : `\\operatorname{${name}}`
  return `${command}(${args.map(toLatex).join(', ')})`
}
