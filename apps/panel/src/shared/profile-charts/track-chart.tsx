import type { ProfileView } from '@droiddeck/core'
import { memo, type ReactElement } from 'react'
import { Curve, Dot, Layer, Surface } from 'recharts'
import type { Points, TrackLine } from './tracks.ts'

const MAX_DOTS = 40
const MARGIN = 2

interface TrackChartProps {
  lines: readonly TrackLine[]
  view: ProfileView
  overlay: ProfileView | null
  low: number
  high: number
  width: number
  height: number
}

/**
 * The lines alone. Axes, cursor and selection are laid over them, so that moving those redraws nothing here.
 * These are Recharts' shapes without its LineChart, whose store copies every point and stalls a pan for over 50 ms.
 */
export const TrackChart = memo(function TrackChart(props: TrackChartProps): ReactElement {
  const { lines, view, overlay, low, high, width, height } = props
  const draw = ({ name, colour, isSparse }: TrackLine, values: Points, isOverlay: boolean): ReactElement => {
    const points = values.map(([time, value]) => ({
      x: Math.round((10 * width * (time - view.from)) / (view.to - view.from)) / 10,
      y:
        value === null
          ? null
          : Math.round(10 * (MARGIN + ((height - 2 * MARGIN) * (high - value)) / (high - low))) / 10,
    }))
    const dots = isSparse && points.length <= MAX_DOTS ? points : []
    return (
      <Layer key={`${name} ${isOverlay}`} className={`line line-${name}${isOverlay ? ' overlaid' : ''}`}>
        <Curve points={points} type="linear" stroke={colour} />
        {dots.map(({ x, y }) => y !== null && <Dot key={x} cx={x} cy={y} r={2} fill={colour} />)}
      </Layer>
    )
  }
  const drawn = lines.filter(({ isUndrawn }) => !isUndrawn).reverse()
  return (
    <Surface width={width} height={height}>
      {overlay &&
        drawn.filter(({ isCompared }) => isCompared).map((line) => draw(line, overlay.series[line.name], true))}
      {drawn.map((line) => draw(line, view.series[line.name], false))}
    </Surface>
  )
})
