// What the list shows between its rows: a new day, and the end of a device's capture.
import { isDated } from '@droiddeck/android'
import i18next, { t } from 'i18next'
import type { ReactElement } from 'react'
import type { ListRow, MergedDevice } from '../log-calls.ts'
import type { LogPage } from '../use-log-page.ts'

export const isIdle = ({ state }: Pick<MergedDevice, 'state'>): boolean => state === 'interrupted' || state === 'paused'

/** null for a line of a file that has no date. A file's year may be a guess, so it is left out. */
export function dayText({ time, written }: ListRow): string | null {
  if (written && !isDated(written.stamp)) return null
  const parts = written ? {} : ({ weekday: 'short', year: 'numeric' } as const)
  const day = new Date(time.slice(0, 10))
  return day.toLocaleDateString(i18next.language, { ...parts, month: 'short', day: 'numeric', timeZone: 'UTC' })
}

function divider(kind: 'gap' | 'day', text: string, key = text): ReactElement {
  return (
    <div key={key} role="row" className="log-row marker" data-kind={kind}>
      <span role="gridcell">{text}</span>
    </div>
  )
}

/** Those before the page's row at this index. The index after its last row gives the ones at the bottom. */
export function dividersBefore(page: LogPage, index: number): ReactElement[] {
  const { rows, firstIndex, total, devices, evictedEntries } = page
  const previous = rows[index - 1]
  const next = rows[index]
  if (!previous && (firstIndex > 0 || !next)) return []
  if (!next && firstIndex + rows.length < total) return []
  const dividers = []
  if (!previous && evictedEntries > 0) dividers.push(divider('gap', t('logs.evicted', { count: evictedEntries })))
  for (const device of devices ?? []) {
    const { lastAt, logId, serial } = device
    const isHere = lastAt !== null && lastAt >= (previous?.loggedAt ?? 0) && lastAt < (next?.loggedAt ?? Infinity)
    if (isHere && isIdle(device)) dividers.push(divider('gap', t('logs.deviceNotCaptured', { serial }), logId))
  }
  if (!next && !devices && isIdle(page)) dividers.push(divider('gap', t('logs.notCapturing')))
  const day = previous && next && previous.time.slice(0, 10) !== next.time.slice(0, 10) && dayText(next)
  if (day) dividers.push(divider('day', day, `day ${next.key}`))
  return dividers
}
