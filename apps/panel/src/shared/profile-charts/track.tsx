import type { ProfileView } from '@droiddeck/core'
import { type ReactElement, useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import { spanStyle, type TimeRange } from '../../ui/time-axis/time-axis.ts'
import { TrackChart } from './track-chart.tsx'
import { TRACKS, type TrackLine, type TrackName, UNITS, valueAt, valueTicks } from './tracks.ts'

const SPARSE_REACH_MS = 65_000

interface TrackProps {
  track: TrackName
  view: ProfileView
  overlay: ProfileView | null
  /** Without a cursor, the legend shows the last values. */
  cursor: number | null
  width: number
  height: number
}

export function Track({ track, view, overlay, cursor, width, height }: TrackProps): ReactElement {
  const { t } = useTranslation()
  const lines: readonly TrackLine[] = TRACKS[track]
  const ticks = useMemo(() => {
    const drawn = lines.filter(({ isUndrawn }) => !isUndrawn)
    return valueTicks(
      track,
      drawn.flatMap(({ name }) => [view.series[name], overlay?.series[name] ?? []]),
    )
  }, [track, lines, view, overlay])
  const readout = (of: ProfileView, { name, unit, isSparse }: TrackLine): string => {
    const time = cursor ?? of.to
    const reachMs = Math.max(1500, (of.to - of.from) / 100)
    if (valueAt(of.series.rss, time, cursor === null ? reachMs : reachMs / 3) === null) return '–'
    const value = valueAt(of.series[name], time, isSparse ? SPARSE_REACH_MS + 4 * reachMs : reachMs)
    const isAtTime = ({ from, to }: TimeRange): boolean => time > from && time <= to + (value === null ? 1000 : 0)
    if (name === 'fps' && of.idle.some(isAtTime)) return t('charts.noFrames')
    if (name === 'fps' && of.unmeasurable.some(isAtTime)) return t('charts.notMeasurable')
    return value === null ? '–' : UNITS[unit](value)
  }
  const isListed = ({ name, isOptional }: TrackLine): boolean =>
    !isOptional || [view, overlay].some((one) => one?.series[name].some(([, value]) => value !== null))
  const shaded = (stretches: TimeRange[], label: string): ReactElement[] =>
    stretches.map((stretch) => (
      <div key={stretch.to} className="idle" style={spanStyle(view, stretch)}>
        <span>{label}</span>
      </div>
    ))
  return (
    <section className="track" aria-label={t(`charts.tracks.${track}`)}>
      <header>
        <strong>{t(`charts.tracks.${track}`)}</strong>
        {lines.filter(isListed).map((line) => {
          const compared = overlay && line.isCompared ? readout(overlay, line) : '–'
          return (
            <span key={line.name} className="legend" data-series={line.name}>
              {!line.isUndrawn && <i style={{ background: line.colour }} />}
              {t(`charts.series.${line.name}`)} <b>{readout(view, line)}</b>
              {compared !== '–' && <em>{compared}</em>}
            </span>
          )
        })}
      </header>
      <div className="plot" style={{ height }} aria-hidden>
        <div className="value-axis">
          {ticks.toReversed().map((value) => (
            <span key={value} data-value={UNITS[lines[0]?.unit ?? 'plain'](value)} />
          ))}
        </div>
        {track === 'frames' && shaded(view.idle, t('charts.noFrames'))}
        {track === 'frames' && shaded(view.unmeasurable, t('charts.notMeasurable'))}
        <TrackChart
          lines={lines}
          view={view}
          overlay={overlay}
          width={width}
          height={height}
          low={ticks[0] ?? 0}
          high={ticks.at(-1) ?? 1}
        />
      </div>
    </section>
  )
}
