import type { TimelineView } from '@droiddeck/core'
import { memo, type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { messageText } from '../../i18n/backend-words.ts'
import { spanStyle } from '../../ui/time-axis/time-axis.ts'

const LEVELS = ['errors', 'warnings', 'others'] as const

/** Bars of height 0 to 1, each standing on its base. */
function barsPath(bars: readonly (readonly [base: number, height: number])[]): string {
  return bars
    .map(([base, height], x) => (height > 0 ? `M${x} ${(1 - base).toFixed(3)}h1v${(-height).toFixed(3)}h-1z` : ''))
    .join('')
}

function linePath(values: readonly (number | null)[], most: number): string {
  const yOf = (value: number): string => (0.95 - (0.9 * value) / most).toFixed(3)
  return values
    .map((value, x) => (value === null ? '' : `${(values[x - 1] ?? null) === null ? 'M' : 'L'}${x} ${yOf(value)}h1`))
    .join('')
}

function Plot({ buckets, children }: { buckets: number; children: ReactElement[] | ReactElement }): ReactElement {
  return (
    <svg viewBox={`0 0 ${buckets} 1`} preserveAspectRatio="none" aria-hidden="true">
      {children}
    </svg>
  )
}

function LanesView({ view }: { view: TimelineView }): ReactElement {
  const { t } = useTranslation()
  // The backend's words are a script of their own, which the first page is not to fetch for a tooltip.
  const [wasPointedAt, setPointedAt] = useState(false)
  const { density, gaps, lives, cpu, rssKb, frida } = view
  const most = Math.max(1, ...density.map(([errors, warnings, others]) => errors + warnings + others))
  // One error among ten thousand lines has to show.
  const stacks = density.map((counts) =>
    counts.map((count) => (count === 0 ? 0 : Math.max(0.08, (0.84 * count) / most))),
  )
  const levelBars = (level: number): [number, number][] =>
    stacks.map((heights) => [heights.slice(0, level).reduce((sum, one) => sum + one, 0), heights[level] ?? 0])
  const highest = (values: readonly (number | null)[], least: number): number =>
    Math.max(least, ...values.map((one) => one ?? 0))
  const mostEvents = highest(frida, 0)
  return (
    <>
      <div className="lane log" data-name={t('timelineView.lanes.log')} onPointerEnter={() => setPointedAt(true)}>
        <Plot buckets={density.length}>
          {LEVELS.map((name, level) => (
            <path key={name} className={name} d={barsPath(levelBars(level))} />
          ))}
        </Plot>
        {gaps.map((gap) => (
          <i
            key={`${gap.from} ${gap.to} ${gap.message}`}
            className="gap"
            role="img"
            style={spanStyle(view, gap)}
            title={wasPointedAt ? messageText(gap.message) : t('timelineView.gap')}
          />
        ))}
      </div>
      {lives[0] && (
        <div className="lane lives" data-name={t('timelineView.lanes.process')}>
          {lives.map(({ pid, name, reason, ...life }) => (
            <i
              key={`${pid} ${life.from}`}
              style={spanStyle(view, life)}
              title={`${name ?? ''} (${pid})${reason ? `: ${reason}` : ''}`}
            />
          ))}
        </div>
      )}
      {rssKb.some((value) => value !== null) && (
        <div className="lane samples" data-name={t('timelineView.lanes.samples')}>
          <Plot buckets={cpu.length}>
            <path className="cpu" d={linePath(cpu, highest(cpu, 100))} />
            <path className="rss" d={linePath(rssKb, highest(rssKb, 1))} />
          </Plot>
        </div>
      )}
      {mostEvents > 0 && (
        <div className="lane frida-events" data-name="Frida">
          <Plot buckets={frida.length}>
            <path d={barsPath(frida.map((count) => [0, count && Math.max(0.3, count / mostEvents)]))} />
          </Plot>
        </div>
      )}
    </>
  )
}

export const Lanes = memo(LanesView)
