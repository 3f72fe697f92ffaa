import type { ReactElement, ReactNode } from 'react'
import { percentAt, type TimeRange } from './time-axis.ts'
import './time-ticks.css'

interface TimeTicksProps {
  range: TimeRange
  ticks: readonly { time: number; label: string }[]
  cursor: number | null
  /** What is shown at the cursor. */
  children: ReactNode
}

export function TimeTicks({ range, ticks, cursor, children }: TimeTicksProps): ReactElement {
  return (
    <div className="time-ticks" aria-hidden>
      {ticks.map(({ time, label }) => (
        // A label is centred on its time, except where it would be cut off at the end.
        <span key={time} style={{ left: `min(${percentAt(range, time)}, 100% - ${label.length / 2 - 2}ch)` }}>
          {label}
        </span>
      ))}
      {cursor !== null && (
        <b style={{ left: percentAt(range, cursor), translate: `-${percentAt(range, cursor)}` }}>{children}</b>
      )}
    </div>
  )
}
