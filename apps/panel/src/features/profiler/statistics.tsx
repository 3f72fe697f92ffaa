import { showInvisible } from '@droiddeck/android'
import type { ProfileView } from '@droiddeck/core'
import type { TFunction } from 'i18next'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { UNITS } from '../../shared/profile-charts/tracks.ts'
import { formatSpan, type TimeRange, type TimeScale } from '../../ui/time-axis/time-axis.ts'
import { FrameHistogram } from './frame-histogram.tsx'

type Figures = ProfileView['statistics']
type Unit = (value: number) => string

const ROWS = {
  sampled: [({ sampledMs }) => sampledMs, formatSpan],
  cpuAverage: [({ cpuPercent }) => cpuPercent?.average, UNITS.percent],
  cpuPeak: [({ cpuPercent }) => cpuPercent?.max, UNITS.percent],
  deviceCpu: [({ deviceCpuPercent }) => deviceCpuPercent?.average, UNITS.percent],
  rssPeak: [({ rssKb }) => rssKb?.max, UNITS.megabytes],
  pssPeak: [({ pssKb }) => pssKb?.max, UNITS.megabytes],
  slope: [({ memoryTrend }) => memoryTrend?.slopeKbPerMinute, UNITS.perMinute],
  frames: [({ frames }) => frames?.totalFrames, UNITS.plain],
  janky: [({ frames }) => frames?.jankyPercent, UNITS.percent],
  slow: [({ frames }) => frames?.slowPercent, UNITS.percent],
  median: [({ frames }) => frames?.percentile50Ms, UNITS.milliseconds],
  p99: [({ frames }) => frames?.percentile99Ms, UNITS.milliseconds],
  surfaceFrames: [({ surface }) => surface?.totalFrames, UNITS.plain],
  surfaceFps: [({ surface }) => surface?.fps, UNITS.plain],
  surfaceSlow: [({ surface }) => surface?.slowPercent, UNITS.percent],
  surfaceP99: [({ surface }) => surface?.percentile99Ms, UNITS.milliseconds],
} satisfies Record<string, [(figures: Figures) => number | null | undefined, Unit]>

type Row = keyof typeof ROWS

function cellText(figures: Figures, row: Row, t: TFunction): string {
  const [pick, unit] = ROWS[row]
  const value = pick(figures) ?? null
  const { surface } = figures
  if (row === 'surfaceFrames' && surface?.isMeasurable === false) return t('charts.notMeasurable')
  if (value === null) return '–'
  if (row === 'surfaceFrames' && surface?.isPartial) return `≥ ${unit(value)}`
  return row === 'frames' && value === 0 && !surface ? t('charts.noFrames') : unit(value)
}

function Growth({ figures, name }: { figures: Figures; name: string | undefined }): ReactElement | null {
  const { t } = useTranslation()
  const trend = figures.memoryTrend
  if (!trend?.steadyGrowth) return null
  return (
    <p className="growth">
      {name && <strong>{name} · </strong>}
      {t('profiler.growth', { slope: UNITS.perMinute(trend.slopeKbPerMinute), span: formatSpan(trend.spanMs) })}
    </p>
  )
}

interface StatisticsProps {
  own: Figures
  other: Figures | undefined
  names: [string, string] | undefined
  range: TimeRange
  isSelection: boolean
  scale: TimeScale
}

export function Statistics({ own, other, names, range, isSelection, scale }: StatisticsProps): ReactElement {
  const { t } = useTranslation()
  const hasSurface = Boolean(own.surface ?? other?.surface)
  const rows = (Object.keys(ROWS) as Row[]).filter((row) => hasSurface || !row.startsWith('surface'))
  const busierSurface = (own.surface?.totalFrames ?? 0) >= (own.frames?.totalFrames ?? 0) ? own.surface : null
  const { threads } = own
  const whose = other && names && <span className="details">{names[0]}</span>
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which has to work by keyboard
    <aside className="statistics" aria-label={t('profiler.statistics')} tabIndex={0}>
      <h2>
        {t(isSelection ? 'profiler.selection' : 'profiler.inView')}{' '}
        <span className="details">
          {scale.format(range.from)} – {scale.format(range.to)}
        </span>
      </h2>
      <Growth figures={own} name={other && names?.[0]} />
      {other && <Growth figures={other} name={names?.[1]} />}
      <table>
        {other && names && (
          <thead>
            <tr>
              <td />
              <th scope="col">{names[0]}</th>
              <th scope="col" className="overlaid">
                {names[1]}
              </th>
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map((row) => (
            <tr key={row}>
              <th scope="row">{t(`profiler.figures.${row}`)}</th>
              <td>{cellText(own, row, t)}</td>
              {other && <td>{cellText(other, row, t)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <h3>
        {t(busierSurface ? 'profiler.surfaceTimes' : 'profiler.frameTimes')} {whose}
      </h3>
      <FrameHistogram frames={busierSurface ?? own.frames} />
      <h3>
        {t('profiler.threads')} {whose}
      </h3>
      {threads.length === 0 && (
        <p className="details">{t(own.cpuPercent ? 'profiler.noThreads' : 'profiler.notMeasured')}</p>
      )}
      <ol className="threads" aria-label={t('profiler.threads')}>
        {threads.map(({ tid, name, percent }) => (
          <li key={tid} style={{ backgroundSize: `${Math.min(100, percent)}% 100%` }}>
            <code>{showInvisible(name)}</code>
            <span className="details">{tid}</span>
            <span>{UNITS.percent(percent)}</span>
          </li>
        ))}
      </ol>
    </aside>
  )
}
