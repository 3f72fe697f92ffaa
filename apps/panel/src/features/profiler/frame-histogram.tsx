import type { ProfileView } from '@droiddeck/core'
import type { TFunction } from 'i18next'
import { memo, type ReactElement, useEffect, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Bar, BarChart, XAxis, YAxis } from 'recharts'
import { UNITS } from '../../shared/profile-charts/tracks.ts'
import { useWidth } from '../../ui/layout/use-width.ts'

type Frames = ProfileView['statistics']['frames' | 'surface']

/** In refreshes. */
const EDGES = [0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 6]
/** Android counts all that is faster in its first bucket. */
const FIRST_BUCKET_MS = 5
const UNKNOWN_RATE_EDGES_MS = [8, 12, 16, 20, 24, 32, 48, 65, 101]
const HEIGHT = 104
/** A BarChart takes longer to draw than all the lines together, so it waits until a pan has come to rest. */
const REST_MS = 250
const TICK = { fill: 'var(--muted)', fontSize: 10 }
const MARGIN = { top: 2, right: 0, bottom: 0, left: 0 }

interface Bin {
  label: string
  count: number
  fill: string
}

function binsOf({ histogram, refreshHz }: NonNullable<Frames>): Bin[] {
  const deadlineMs = refreshHz && 1000 / refreshHz
  const all = deadlineMs ? EDGES.map((edge) => Math.floor(edge * deadlineMs) + 1) : UNKNOWN_RATE_EDGES_MS
  const edges = [0, ...new Set(all.filter((ms) => ms > FIRST_BUCKET_MS))]
  return edges.map((from, index) => ({
    label: index === edges.length - 1 ? `${from}+` : String(from),
    count: Object.entries(histogram)
      .filter(([ms]) => Number(ms) >= from && Number(ms) < (edges[index + 1] ?? Infinity))
      .reduce((sum, [, count]) => sum + count, 0),
    fill: deadlineMs ? (from > deadlineMs ? 'var(--danger)' : 'var(--accent)') : 'var(--muted)',
  }))
}

/** On a square-root scale, or the few slow frames that matter would not show beside the many. */
const Bars = memo(function Bars({ bins, width }: { bins: Bin[]; width: number }): ReactElement {
  return (
    <BarChart width={width} height={HEIGHT} data={bins} margin={MARGIN} barCategoryGap={1} accessibilityLayer={false}>
      <XAxis dataKey="label" interval={0} height={18} tick={TICK} tickLine={false} stroke="var(--border)" />
      <YAxis hide scale="sqrt" domain={[0, 'dataMax']} />
      <Bar dataKey="count" isAnimationActive={false} />
    </BarChart>
  )
})

function whyNoDeadline(frames: Frames, t: TFunction): string {
  if (!frames) return t('profiler.notMeasured')
  if (frames.totalFrames) return t('profiler.noRate')
  const isUnknown = 'isMeasurable' in frames && (!frames.isMeasurable || frames.isPartial)
  return t(isUnknown ? 'charts.notMeasurable' : 'charts.noFrames')
}

export function FrameHistogram({ frames }: { frames: Frames }): ReactElement {
  const { t } = useTranslation()
  const box = useRef<HTMLElement>(null)
  const width = useWidth(box)
  const [bins, setBins] = useState<Bin[] | null>(null)
  useEffect(() => {
    const timer = setTimeout(() => setBins(frames?.totalFrames ? binsOf(frames) : null), REST_MS)
    return () => clearTimeout(timer)
  }, [frames])
  const { refreshHz = null } = frames ?? {}
  const caption = refreshHz
    ? t('profiler.deadline', { deadline: UNITS.milliseconds(1000 / refreshHz), rate: UNITS.hertz(refreshHz) })
    : whyNoDeadline(frames, t)
  const spoken = bins?.map(({ label, count }) => `${label} ms: ${count}`).join('\n')
  return (
    <figure ref={box} className="histogram">
      {bins && width > 0 && (
        <div role="img" aria-label={spoken} title={spoken}>
          <Bars bins={bins} width={width} />
        </div>
      )}
      <figcaption className="details">{caption}</figcaption>
    </figure>
  )
}
