import type { ProfileView } from '@droiddeck/core'
import { Bug, Clock, PackagePlus, Play, Square } from 'lucide-react'
import { type ReactElement, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { useWidth } from '../../ui/layout/use-width.ts'
import { ELAPSED, percentAt, spanStyle, type TimeScale, timeTicks } from '../../ui/time-axis/time-axis.ts'
import { TimeTicks } from '../../ui/time-axis/time-ticks.tsx'
import { type TimeControls, useTimeGestures } from '../time/use-time-gestures.ts'
import { Track } from './track.tsx'
import type { TrackName } from './tracks.ts'
import './charts.css'

const ICONS = { crash: Bug, started: Play, ended: Square, installed: PackagePlus, clock: Clock }
const TICK_PIXELS = 90

type Marker = ProfileView['markers'][number]

interface ProfileChartsProps {
  view: ProfileView
  overlay?: ProfileView | null
  scale: TimeScale
  /** The height in pixels of each track that is shown. */
  heights: Partial<Record<TrackName, number>>
  /** Without controls, the charts have only a cursor. */
  controls?: TimeControls
  onCrash?(crash: NonNullable<Marker['crash']>): void
}

/** Charts on one time axis. */
export default function ProfileCharts(props: ProfileChartsProps): ReactElement {
  const { view, overlay = null, scale, heights, controls, onCrash } = props
  const { t } = useTranslation()
  const area = useRef<HTMLDivElement>(null)
  const width = useWidth(area)
  const { cursor, handlers } = useTimeGestures(area, view, controls, scale !== ELAPSED)
  const ticks = timeTicks(view, scale, Math.max(2, width / TICK_PIXELS))
  const markerOf = ({ kind, time, label, count, crash }: Marker): ReactElement => {
    const Icon = ICONS[kind]
    const text = [t(`charts.markers.${kind}`), label, scale.format(time), count > 1 && `×${count}`]
      .filter(Boolean)
      .join(' · ')
    const common = {
      className: `marker ${kind}`,
      style: { left: percentAt(view, time) },
      title: text,
      'aria-label': text,
    }
    return crash && onCrash ? (
      <button key={`${kind} ${time}`} type="button" {...common} onClick={() => onCrash(crash)}>
        <Icon size={13} aria-hidden />
      </button>
    ) : (
      <span key={`${kind} ${time}`} role="img" {...common}>
        <Icon size={kind === 'started' || kind === 'ended' ? 9 : 13} aria-hidden />
      </span>
    )
  }
  return (
    <div className="charts">
      <div className="markers">
        <div className="overlaid">{overlay?.markers.map(markerOf)}</div>
        {view.markers.map(markerOf)}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys move its cursor */}
      <div ref={area} className="tracks" role="application" aria-label={t('charts.label')} tabIndex={0} {...handlers}>
        <div className="rules" aria-hidden>
          {ticks.map(({ time }) => (
            <i key={time} style={{ left: percentAt(view, time) }} />
          ))}
          {view.markers.map(({ kind, time }) => (
            <i key={`${kind} ${time}`} className={kind} style={{ left: percentAt(view, time) }} />
          ))}
          {controls?.selection && <div className="selection" style={spanStyle(view, controls.selection)} />}
          {cursor !== null && <i className="cursor" style={{ left: percentAt(view, cursor) }} />}
        </div>
        {width > 0 &&
          (Object.entries(heights) as [TrackName, number][]).map(([track, height]) => (
            <Track
              key={track}
              track={track}
              view={view}
              overlay={overlay}
              cursor={cursor}
              width={width}
              height={height}
            />
          ))}
      </div>
      <TimeTicks range={view} ticks={ticks} cursor={cursor}>
        {cursor !== null && scale.format(cursor, true)}
      </TimeTicks>
    </div>
  )
}
