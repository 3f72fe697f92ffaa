// Everything that leads to a row of the log does so by `navigate({ line })`. The URL names that line until the reader
// moves away from it, so a Logcat that opens later finds it, and a reload does not jump back.
import { useRef, useState } from 'react'
import { navigate, routeParam, useLineVisit, useRouteParam } from '../../routing/route.ts'
import type { Source } from '../../shared/source.ts'
import { type ChosenTime, useChosenTime } from '../../shared/time/shared-time.ts'
import type { FindDirection } from '../../ui/controls/find-bar.tsx'
import { keyBeside, laterKey, type RowKey } from './list/row-key.ts'
import { type Selection, selectOnly } from './list/selection.ts'
import type { RowsOnScreen } from './list/use-scroller.ts'
import type { ViewEnd } from './log-calls.ts'
import { END, type Target } from './use-log-page.ts'

interface LogPosition {
  target: Target
  selection: Selection | null
  /** The reader has moved on, and left the selection off screen. */
  hasLeftSelection: boolean
  /** Where the list ends while it is paused. */
  pause: ViewEnd | null
}

export interface LogPositionControls extends LogPosition {
  moveTo(target: Target): void
  select(selection: Selection | null): void
  pauseAt(end: ViewEnd | null): void
  /** Selects a row and brings it to the middle. */
  reveal(key: RowKey): void
  follow(): void
  /** `isScrolled` tells the reader's own scrolling from the list's. */
  noteScreen(rows: RowsOnScreen, isScrolled: boolean): void
  /** The selected row, or else the edge of the screen from which a search crosses what is on it. */
  findStart(direction: FindDirection): { key: RowKey; isSelected: boolean }
}

/** What the URL says of the view. */
interface Seen {
  visit: number
  filter: string
  matchCase: boolean
  isInContext: boolean
}

const FOLLOWING: LogPosition = { target: END, selection: null, hasLeftSelection: false, pause: null }

function centredOn(key: RowKey): Omit<LogPosition, 'pause'> {
  return { target: { at: { key }, align: 'center' }, selection: selectOnly(key), hasLeftSelection: false }
}

/** A line of one log is a cursor. Among all logs it is the key of a time. */
function keyOfLine(line: string | null, { kind }: Source): RowKey | null {
  if (kind === 'all') return line && /^\d{13}\.\d{4}_0{8}_0{15}$/.test(line) ? line : null
  const digits = /:(\d{1,15})$/.exec(line ?? '')?.[1]
  return digits ? Number(digits) : null
}

function leaveLine(): void {
  if (routeParam('line') !== null) navigate({ line: null })
}

/** A stretch of time starts at the top. A pause that would hide the row ends. */
function arrivedAt(key: RowKey, stretch: ChosenTime['rows'], { pause }: LogPosition): LogPosition {
  const isShown = pause !== null && laterKey(key, stretch ? keyBeside(stretch.endKey, -1) : key) <= pause.lastKey
  const isTime = stretch !== null || typeof key === 'string'
  const aligned = isTime ? { target: { at: { key }, align: 'top' } as const } : centredOn(key)
  return { ...FOLLOWING, ...aligned, pause: isShown ? pause : null }
}

/** A selected line stays in view, unless the reader has left it. With no selection, another filter follows the log. */
function refiltered(position: LogPosition, before: Seen, now: Seen, screen: RowsOnScreen): LogPosition {
  const { target, selection, hasLeftSelection, pause } = position
  const isBackFromContext = before.isInContext && !now.isInContext && before.filter === now.filter
  if (target.at === 'end' || (!selection && before.filter !== now.filter)) return { ...FOLLOWING, pause }
  if (selection && (!hasLeftSelection || isBackFromContext)) return { ...centredOn(selection.active), pause }
  return { ...position, target: { at: { key: screen.first }, align: 'top' } }
}

/** Where in the log the reader is. */
export function useLogPosition(source: Source): LogPositionControls {
  const line = useRouteParam('line')
  const linked = keyOfLine(line, source)
  const chosenTime = useChosenTime()
  const now: Seen = {
    visit: useLineVisit(),
    filter: JSON.stringify([useRouteParam('query'), source.app, useRouteParam('after')]),
    matchCase: useRouteParam('case') !== null,
    isInContext: useRouteParam('context') !== null,
  }
  const screen = useRef<RowsOnScreen>({ first: 0, last: 0 })
  const [position, setPosition] = useState(FOLLOWING)
  const [seen, setSeen] = useState<Seen | null>(null)
  const isNewView =
    seen?.filter !== now.filter || seen.matchCase !== now.matchCase || seen.isInContext !== now.isInContext
  const isNewVisit = seen?.visit !== now.visit
  if (isNewView || isNewVisit) {
    setSeen(now)
    const stretch = chosenTime?.rows?.line === line && chosenTime.to > chosenTime.from ? chosenTime.rows : null
    if (isNewVisit && linked !== null) setPosition(arrivedAt(linked, stretch, position))
    else if (isNewView && seen) setPosition(refiltered(position, seen, now, screen.current))
  }

  const update = (change: Partial<LogPosition>): void => setPosition((current) => ({ ...current, ...change }))
  const { selection, hasLeftSelection } = position
  return {
    ...position,
    moveTo(target) {
      const staysOnScreen = target.align === 'keep' && target.at !== 'end'
      if (!staysOnScreen) leaveLine()
      update(staysOnScreen ? { target } : { target, hasLeftSelection: true })
    },
    select(next) {
      if (next?.active !== linked) leaveLine()
      update({ selection: next, hasLeftSelection: false })
    },
    pauseAt: (pause) => update({ pause }),
    reveal(key) {
      leaveLine()
      update(centredOn(key))
    },
    follow() {
      leaveLine()
      setPosition(FOLLOWING)
    },
    noteScreen(rows, isScrolled) {
      screen.current = rows
      if (!isScrolled) return
      const isOffScreen = (key: RowKey): boolean => key < rows.first || key > rows.last
      if (linked !== null && isOffScreen(linked)) leaveLine()
      if (selection && isOffScreen(selection.active) !== hasLeftSelection)
        update({ hasLeftSelection: !hasLeftSelection })
    },
    findStart(direction) {
      if (selection && !hasLeftSelection) return { key: selection.active, isSelected: true }
      return { key: direction === 'next' ? screen.current.first : screen.current.last, isSelected: false }
    },
  }
}
