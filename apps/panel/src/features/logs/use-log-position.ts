// Everything that leads to a row of the log does so by `navigate({ line })`. The URL names that line until the reader
// moves away from it, so a Logcat that opens later finds it, and a reload does not jump back.
import { useRef, useState } from 'react'
import { navigate, routeParam, useLineVisit, useRouteParam } from '../../routing/route.ts'
import type { Source } from '../../shared/source.ts'
import { type ChosenTime, useChosenTime } from '../../shared/time/shared-time.ts'
import type { FindDirection } from '../../ui/controls/find-bar.tsx'
import { type Selection, selectOnly } from './list/selection.ts'
import type { RowsOnScreen } from './list/use-scroller.ts'
import { END, type Target } from './use-log-page.ts'

interface LogPosition {
  target: Target
  selection: Selection | null
  /** The reader has moved on, and left the selection off screen. */
  hasLeftSelection: boolean
  /** The last row shown while the list is paused. */
  frozenAt: number | null
}

export interface LogPositionControls extends LogPosition {
  moveTo(target: Target): void
  select(selection: Selection | null): void
  freezeAt(seq: number | null): void
  /** Selects a row and brings it to the middle. */
  reveal(seq: number): void
  follow(): void
  /** `isScrolled` tells the reader's own scrolling from the list's. */
  noteScreen(rows: RowsOnScreen, isScrolled: boolean): void
  /** The selected row, or else the edge of the screen from which a search crosses what is on it. */
  findStart(direction: FindDirection): { seq: number; isSelected: boolean }
}

/** What the URL says of the view. */
interface Seen {
  visit: number
  filter: string
  matchCase: boolean
  isInContext: boolean
}

const FOLLOWING: LogPosition = { target: END, selection: null, hasLeftSelection: false, frozenAt: null }

function centredOn(seq: number): Omit<LogPosition, 'frozenAt'> {
  return { target: { at: { seq }, align: 'center' }, selection: selectOnly(seq), hasLeftSelection: false }
}

function seqOfLine(line: string | null): number | null {
  const digits = /:(\d{1,15})$/.exec(line ?? '')?.[1]
  return digits ? Number(digits) : null
}

function leaveLine(): void {
  if (routeParam('line') !== null) navigate({ line: null })
}

/** A stretch of time starts at the top. A pause that would hide the row ends. */
function arrivedAt(seq: number, stretch: ChosenTime['rows'], { frozenAt }: LogPosition): LogPosition {
  const isShown = frozenAt !== null && Math.max(seq, (stretch?.endSeq ?? 0) - 1) <= frozenAt
  const aligned = stretch ? { target: { at: { seq }, align: 'top' } as const } : centredOn(seq)
  return { ...FOLLOWING, ...aligned, frozenAt: isShown ? frozenAt : null }
}

/** A selected line stays in view, unless the reader has left it. With no selection, another filter follows the log. */
function refiltered(position: LogPosition, before: Seen, now: Seen, screen: RowsOnScreen): LogPosition {
  const { target, selection, hasLeftSelection, frozenAt } = position
  const isBackFromContext = before.isInContext && !now.isInContext && before.filter === now.filter
  if (target.at === 'end' || (!selection && before.filter !== now.filter)) return { ...FOLLOWING, frozenAt }
  if (selection && (!hasLeftSelection || isBackFromContext)) return { ...centredOn(selection.active), frozenAt }
  return { ...position, target: { at: { seq: screen.first }, align: 'top' } }
}

/** Where in the log the reader is. */
export function useLogPosition({ app }: Source): LogPositionControls {
  const line = useRouteParam('line')
  const linked = seqOfLine(line)
  const chosenTime = useChosenTime()
  const now: Seen = {
    visit: useLineVisit(),
    filter: JSON.stringify([useRouteParam('query'), app, useRouteParam('after')]),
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
    const stretch = chosenTime?.rows?.cursor === line && chosenTime.to > chosenTime.from ? chosenTime.rows : null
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
    freezeAt: (frozenAt) => update({ frozenAt }),
    reveal(seq) {
      leaveLine()
      update(centredOn(seq))
    },
    follow() {
      leaveLine()
      setPosition(FOLLOWING)
    },
    noteScreen(rows, isScrolled) {
      screen.current = rows
      if (!isScrolled) return
      const isOffScreen = (seq: number): boolean => seq < rows.first || seq > rows.last
      if (linked !== null && isOffScreen(linked)) leaveLine()
      if (selection && isOffScreen(selection.active) !== hasLeftSelection)
        update({ hasLeftSelection: !hasLeftSelection })
    },
    findStart(direction) {
      if (selection && !hasLeftSelection) return { seq: selection.active, isSelected: true }
      return { seq: direction === 'next' ? screen.current.first : screen.current.last, isSelected: false }
    },
  }
}
