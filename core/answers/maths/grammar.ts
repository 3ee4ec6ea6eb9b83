import { EmbeddedActionsParser, type IOrAlt, type IParserConfig, type TokenType } from 'chevrotain'
import * as build from './build'
import { call, literal, type Chain, type Expression, type Relator } from './expression'
import * as t from './tokens'

/** LaTeX and plain-text maths in one grammar, from the loosest binding to the tightest. */
export class Grammar extends EmbeddedActionsParser {
  /** Between bars, the next bar closes and does not start a factor. */
  private openBars = 0

  constructor(config: IParserConfig = {}) {
    super(t.vocabulary, { maxLookahead: 1, ...config })
    this.performSelfAnalysis()
  }

  chain = this.RULE('chain', (): Chain => {
    this.openBars = 0
    const sides = [this.SUBRULE(this.sum)]
    const relators: Relator[] = []
    this.MANY(() => {
      relators.push(this.CONSUME(t.Relator).image as Relator)
      sides.push(this.SUBRULE2(this.sum))
    })
    return { sides, relators }
  })

  private sum = this.RULE('sum', (): Expression => {
    let sum = this.SUBRULE(this.product)
    this.MANY(() => {
      const name = this.CONSUME(t.Sign).image === '+' ? 'add' : 'subtract'
      sum = call(name, sum, this.SUBRULE2(this.product))
    })
    return sum
  })

  /** Left to right, so that `4/3πr^3` is a sphere's volume. */
  private product = this.RULE('product', (): Expression => {
    const sign = this.OPTION(() => this.CONSUME(t.Sign).image)
    let product = this.SUBRULE(this.power)
    this.MANY({
      GATE: () => this.continuesProduct(),
      DEF: () =>
        this.OR([
          {
            ALT: () => {
              const name = /\/|div/.test(this.CONSUME(t.Times).image) ? 'divide' : 'multiply'
              product = call(name, product, this.SUBRULE(this.signedPower))
            },
          },
          {
            ALT: () => {
              const opener = this.ACTION(() => this.LA(1).image)
              const factor = this.SUBRULE2(this.power)
              this.ACTION(() => (product = build.adjoin(product, factor, opener)))
            },
          },
        ]),
    })
    return sign === '-' ? call('negate', product) : product
  })

  private signedPower = this.RULE('signedPower', (): Expression => {
    const sign = this.OPTION(() => this.CONSUME(t.Sign).image)
    const power = this.SUBRULE(this.power)
    return sign === '-' ? call('negate', power) : power
  })

  private power = this.RULE('power', (): Expression => {
    let base = this.SUBRULE(this.atom)
    this.MANY(() => (base = build.suffixed(base, this.CONSUME(t.Suffix).image)))
    this.OPTION(() => {
      this.CONSUME(t.Caret)
      base = call('power', base, this.SUBRULE(this.signedPower))
    })
    return base
  })

  // Listed once, since building the alternatives would cost more than choosing among them.
  private atoms: IOrAlt<Expression>[] = [
    this.leaf(t.Digits, literal),
    this.leaf(t.Name, build.variable),
    this.leaf(t.Constant, build.constant),
    this.leaf(t.Scientific, build.scientific),
    this.leaf(t.Repeating, build.repeating),
    this.group(0, t.OpenParen, t.CloseParen),
    this.group(1, t.OpenBrace, t.CloseBrace),
    this.group(2, t.OpenSquare, t.CloseSquare),
    { ALT: () => this.SUBRULE(this.fraction) },
    { ALT: () => this.SUBRULE(this.root) },
    { ALT: () => this.SUBRULE(this.application) },
    { ALT: () => this.SUBRULE(this.absolute) },
    { ALT: () => this.SUBRULE(this.rounding) },
  ]

  private atom = this.RULE('atom', (): Expression => this.OR(this.atoms))

  private fraction = this.RULE('fraction', (): Expression => {
    const name = this.CONSUME(t.Frac).image === '\\frac' ? 'divide' : 'binom'
    return call(name, this.SUBRULE(this.atom), this.SUBRULE2(this.atom))
  })

  private root = this.RULE('root', (): Expression => {
    const { image } = this.CONSUME(t.Root)
    const index = this.OPTION(() => {
      this.CONSUME(t.OpenSquare)
      const inner = this.SUBRULE(this.sum)
      this.CONSUME(t.CloseSquare)
      return inner
    })
    return call('root', this.SUBRULE(this.atom), index ?? literal(image === 'cbrt' ? '3' : '2'))
  })

  private application = this.RULE('application', (): Expression => {
    const { image } = this.CONSUME(t.Func)
    const base = this.OPTION(() => (this.CONSUME(t.Underscore), this.SUBRULE(this.atom)))
    const exponent = this.OPTION2(() => (this.CONSUME(t.Caret), this.SUBRULE2(this.atom)))
    const args: Expression[] = []
    this.OR([
      {
        IGNORE_AMBIGUITIES: true,
        ALT: () => {
          this.CONSUME(t.OpenParen)
          this.AT_LEAST_ONE_SEP({ SEP: t.Comma, DEF: () => args.push(this.SUBRULE(this.sum)) })
          this.CONSUME(t.CloseParen)
        },
      },
      { ALT: () => args.push(this.SUBRULE(this.bareArgument)) },
    ])
    return this.ACTION(() => build.applied(image, args, { base, exponent }))
  })

  /** In `\sin 2x \cos x`, the first argument is `2x`. */
  private bareArgument = this.RULE('bareArgument', (): Expression => {
    let argument = this.SUBRULE(this.power)
    this.MANY({
      GATE: () => this.nextIs(t.Name) || this.nextIs(t.Constant),
      DEF: () => (argument = call('multiply', argument, this.SUBRULE2(this.power))),
    })
    return argument
  })

  private absolute = this.RULE('absolute', (): Expression => {
    this.CONSUME(t.Bar)
    this.openBars++
    const inner = this.SUBRULE(this.sum)
    this.CONSUME2(t.Bar)
    this.openBars--
    return call('abs', inner)
  })

  private rounding = this.RULE('rounding', (): Expression => {
    const name = this.CONSUME(t.OpenRounding).image === '\\lfloor' ? 'floor' : 'ceil'
    const inner = this.SUBRULE(this.sum)
    this.CONSUME(t.CloseRounding)
    return call(name, inner)
  })

  private leaf(type: TokenType, make: (image: string) => Expression): IOrAlt<Expression> {
    return {
      ALT: () => {
        const { image } = this.CONSUME(type)
        return this.ACTION(() => make(image))
      },
    }
  }

  private group(index: number, open: TokenType, close: TokenType): IOrAlt<Expression> {
    return {
      ALT: () => {
        this.CONSUME(open)
        const inner = this.subrule(index, this.sum)
        this.CONSUME(close)
        return inner
      },
    }
  }

  private nextIs(type: TokenType) {
    return this.LA(1).tokenType === type
  }

  /** Digits start a factor only after a bracket: `2 3` and `B2` are no products. */
  private continuesProduct() {
    if (this.nextIs(t.Bar)) return this.openBars === 0
    const isNumber = this.nextIs(t.Digits) || this.nextIs(t.Scientific) || this.nextIs(t.Repeating)
    return !isNumber || /^[)}]$/.test(this.LA(0).image)
  }
}
