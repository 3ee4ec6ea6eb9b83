import Link from 'next/link'
import { Bar, BarChart, XAxis, YAxis, type BarShapeProps } from 'recharts'
import { count } from '../ui/format'

export interface Row {
  label: string
  value: number
  /** Shown after the value. */
  note?: string
  href: string
}

const ROW_HEIGHT = 30
const BAR_HEIGHT = 16
const DIGIT_WIDTH = 7.5

export const BLUE = 'var(--color-action)'
export const RED = 'color-mix(in srgb, var(--color-bad) 75%, transparent)'

interface Props {
  rows: Row[]
  colour: string
  labelWidth: number
}

/** A bar chart in which each whole row is a link to its samples, for pointer and keyboard alike. */
export function Bars({ rows, colour, labelWidth }: Props) {
  const figures = rows.map(({ value, note = '' }) => count(value).length + note.length)
  function shape({ x, y, width, index }: BarShapeProps) {
    const row = rows[index]
    if (!row) return <g />
    const { label, value, note, href } = row
    const middle = y + BAR_HEIGHT / 2
    return (
      <Link href={href} prefetch={false} className="group outline-none">
        <rect
          y={middle - ROW_HEIGHT / 2}
          width="100%"
          height={ROW_HEIGHT}
          rx={6}
          className="fill-transparent group-hover:fill-hover group-focus-visible:fill-hover group-focus-visible:stroke-accent"
        />
        <foreignObject x={8} y={middle - ROW_HEIGHT / 2} width={labelWidth} height={ROW_HEIGHT}>
          <div
            title={label}
            className="truncate text-soft"
            style={{ lineHeight: `${ROW_HEIGHT}px` }}
          >
            {label}
          </div>
        </foreignObject>
        <rect
          x={x}
          y={y}
          width={Math.max(width, value ? 2 : 0)}
          height={BAR_HEIGHT}
          rx={3}
          fill={colour}
        />
        <text
          x={x + width + 8}
          y={middle}
          dominantBaseline="central"
          className="fill-ink font-medium"
        >
          <tspan>{count(value)}</tspan>{' '}
          <tspan dx={3} className="fill-faint text-xs font-normal">
            {note}
          </tspan>
        </text>
      </Link>
    )
  }
  return (
    <BarChart
      responsive
      layout="vertical"
      data={rows}
      style={{ width: '100%', height: rows.length * ROW_HEIGHT }}
      margin={{
        left: labelWidth + 12,
        right: 20 + DIGIT_WIDTH * Math.max(...figures),
        top: 0,
        bottom: 0,
      }}
      accessibilityLayer={false}
    >
      <XAxis hide type="number" domain={[0, 'dataMax']} />
      <YAxis hide type="category" dataKey="href" />
      <Bar dataKey="value" barSize={BAR_HEIGHT} shape={shape} isAnimationActive={false} />
    </BarChart>
  )
}
