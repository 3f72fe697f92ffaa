import {
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  type ReactNode,
  useState,
} from 'react'
import { useTranslation } from 'react-i18next'
import { shortcutOf } from '../../../shared/commands/shortcuts.ts'
import { setSharedCursor } from '../../../shared/time/shared-time.ts'
import { useMediaQuery } from '../../../ui/state/use-media-query.ts'
import type { ListRow } from '../log-calls.ts'
import { END, type LogPage, type Target } from '../use-log-page.ts'
import { dayText, dividersBefore } from './dividers.tsx'
import { ACTIVE_ROW_ID, type EntryRow, explainControl, LogRow, type RowControl } from './row.tsx'
import { earlierKey, keyFromText, type RowKey } from './row-key.ts'
import { Scrollbar } from './scrollbar.tsx'
import { extendTo, isSelected, type Selection, selectOnly, toggle } from './selection.ts'
import { TimeCursor } from './time-cursor.tsx'
import { useRowSlots } from './use-row-slots.ts'
import { type RowsOnScreen, useScroller } from './use-scroller.ts'
import './list.css'

const LOG_LIST_ID = 'log-list'
const MAX_SERIAL_WIDTH = 21

export const focusLogList = (): void => document.getElementById(LOG_LIST_ID)?.focus()

interface LogListProps {
  page: LogPage | null
  target: Target
  selection: Selection | null
  highlight: RegExp | null
  wraps: boolean
  folds: boolean
  isCompact: boolean
  /** By a row's cursor. */
  notes: ReadonlyMap<string, string>
  /** The rows are not those of the query in the box. */
  isStale: boolean
  /** Laid over the list. */
  children: ReactNode
  onTarget(target: Target): void
  onScreen(rows: RowsOnScreen, isScrolled: boolean): void
  onSelect(selection: Selection | null): void
  onFilter(row: EntryRow, by: Exclude<RowControl, 'fold' | 'device'>): void
  onDevice(row: ListRow): void
  onMenu(point: { x: number; y: number }): void
  onCopy(): void
}

const keyAround = (node: Node | null | undefined): RowKey | null => {
  const key = (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>('[data-key]')?.dataset.key
  return key ? keyFromText(key) : null
}

export function LogList(props: LogListProps): ReactElement {
  const { page, target, selection, onTarget, onSelect } = props
  const { t, i18n } = useTranslation()
  const { viewport, visible, onScroll, hold } = useScroller(page, target, onTarget, props.onScreen)
  /** Rows that the reader has folded or unfolded against the switch. */
  const [flipped, setFlipped] = useState<ReadonlySet<RowKey>>(new Set())
  const rows: readonly ListRow[] = page?.rows ?? []
  const columns = useMediaQuery('(width >= 1100px)') && !props.isCompact ? 'all' : 'few'
  const slots = useRowSlots(rows)
  const stopFollowing = (): void => void (target.at === 'end' && hold())
  const flip = (key: RowKey): void => setFlipped(flipped.symmetricDifference(new Set([key])))

  const onClick = (event: MouseEvent): void => {
    const text = getSelection()
    const from = keyAround(text?.anchorNode)
    const to = keyAround(text?.focusNode)
    if (text?.isCollapsed === false && !event.shiftKey) {
      // Dragging over several rows selects them, so that they are copied whole and with their headers.
      if (from === null || to === null || from === to) return
      text.removeAllRanges()
      onSelect(extendTo(selectOnly(from), to))
      return
    }
    const row = rows.find(({ key }) => key === keyAround(event.target as Node))
    const control = (event.target as Element).closest<HTMLElement>('[data-control]')?.dataset.control as
      | RowControl
      | undefined
    if (!row) onSelect(null)
    else if (event.shiftKey) onSelect(extendTo(selection, row.key))
    else if (event.ctrlKey || event.metaKey) onSelect(toggle(selection, row.key))
    else if (control === 'fold') flip(row.key)
    else if (control === 'device') props.onDevice(row)
    else {
      onSelect(selectOnly(row.key))
      if (control && row.kind === 'entry') props.onFilter(row, control)
    }
  }

  const step = (by: 1 | -1, extend: boolean): void => {
    const index = rows.findIndex(({ key }) => key === selection?.active)
    const onScreen = visible.first - (page?.firstIndex ?? 0) + (by > 0 ? 0 : visible.count - 1)
    const row = rows[index < 0 ? onScreen : index + by]
    if (!row) return
    stopFollowing()
    onSelect(extend ? extendTo(selection, row.key) : selectOnly(row.key))
    viewport.current?.querySelector(`[data-key="${row.key}"]`)?.firstElementChild?.scrollIntoView({ block: 'nearest' })
  }

  // The browser's own paging is animated, and would go on after the next key.
  const turnPage = (by: 1 | -1): void => {
    viewport.current?.scrollBy({ top: by * 0.9 * viewport.current.clientHeight })
    onScroll()
  }

  const selectAll = ({ firstKey, lastKey, firstIndex }: LogPage): void => {
    const first = earlierKey(firstKey, rows[0]?.key ?? firstKey)
    const lastOnScreen = rows[visible.first - firstIndex + visible.count - 1]
    onSelect({ ...extendTo(selectOnly(first), lastKey), active: lastOnScreen?.key ?? 0 })
  }

  const openMenu = (): void => {
    const row = document.getElementById(ACTIVE_ROW_ID)?.firstElementChild?.getBoundingClientRect()
    if (row) props.onMenu({ x: row.right, y: row.bottom })
  }

  const onKeyDown = (event: KeyboardEvent): void => {
    const shortcut = shortcutOf('log', event)
    const by = event.key.endsWith('Down') ? 1 : -1
    if (shortcut === 'step' || shortcut === 'extend') step(by, shortcut === 'extend')
    else if (shortcut === 'page') turnPage(by)
    else if (shortcut === 'start') onTarget({ at: { key: 0 }, align: 'top' })
    else if (shortcut === 'end') onTarget(END)
    else if (shortcut === 'fold' && selection) flip(selection.active)
    else if (shortcut === 'menu') openMenu()
    else if (shortcut === 'deselect') onSelect(null)
    else if (shortcut === 'selectAll' && page) selectAll(page)
    else if (shortcut === 'copy' && selection && getSelection()?.isCollapsed !== false) props.onCopy()
    else return
    event.preventDefault()
  }

  const onContextMenu = (event: MouseEvent): void => {
    // From the keyboard, the event's target is the list itself.
    const key = event.target === event.currentTarget ? selection?.active : keyAround(event.target as Node)
    if (!key || getSelection()?.isCollapsed === false) return
    event.preventDefault()
    onSelect(selection && isSelected(selection, key) ? { ...selection, active: key } : selectOnly(key))
    props.onMenu({ x: event.clientX, y: event.clientY })
  }

  const devices = page?.devices ?? []
  const serialWidth = Math.min(MAX_SERIAL_WIDTH, Math.max(0, ...devices.map(({ serial }) => serial.length)))
  const logIds = devices.map(({ logId }) => logId)
  const rowOf = (row: ListRow): ReactElement => (
    <LogRow
      // A row is drawn again only when it changes, which a change of language is not.
      key={`${i18n.language} ${slots.get(row.key)}`}
      row={row}
      serial={devices[logIds.indexOf(row.logId)]?.serial}
      serialWidth={serialWidth}
      serialColour={logIds.indexOf(row.logId)}
      columns={columns}
      isSelected={isSelected(selection, row.key)}
      isActive={selection?.active === row.key}
      isFolded={props.folds !== flipped.has(row.key)}
      highlight={props.highlight}
      note={props.notes.get(`${row.logId}:${row.seq}`)}
    />
  )
  const topRow = target.at === 'end' ? undefined : rows[visible.first - (page?.firstIndex ?? 0)]
  const topDay = topRow ? dayText(topRow) : null

  return (
    <div className="log-area">
      <div
        ref={viewport}
        id={LOG_LIST_ID}
        className="log-list"
        role="grid"
        tabIndex={0}
        aria-label={t('logs.list')}
        aria-multiselectable
        aria-rowcount={page?.total}
        aria-activedescendant={
          selection && rows.some(({ key }) => key === selection.active) ? ACTIVE_ROW_ID : undefined
        }
        data-wraps={props.wraps}
        data-follows={target.at === 'end'}
        data-columns={columns}
        data-stale={props.isStale}
        style={{ '--serial-column': `${serialWidth && serialWidth + 1}ch` } as CSSProperties}
        onScroll={onScroll}
        onWheel={({ deltaY }) => deltaY < 0 && (viewport.current?.scrollTop ?? 0) > 0 && stopFollowing()}
        onPointerDown={({ target: pressed }) => keyAround(pressed as Node) !== null && stopFollowing()}
        onMouseDown={(event) => {
          if (!event.shiftKey) return
          event.preventDefault()
          event.currentTarget.focus()
        }}
        onPointerOver={({ target: hovered }) => {
          explainControl(hovered as Element)
          const row = rows.find(({ key }) => key === keyAround(hovered as Node))
          setSharedCursor(row ? Date.parse(row.time) : null)
        }}
        onPointerLeave={() => setSharedCursor(null)}
        onClick={onClick}
        onKeyDown={onKeyDown}
        onContextMenu={onContextMenu}
      >
        <div className="log-rows" role="rowgroup">
          {page && rows.flatMap((row, index) => [...dividersBefore(page, index), rowOf(row)])}
          {page && dividersBefore(page, rows.length)}
        </div>
      </div>
      {topDay && columns === 'few' && <span className="top-day">{topDay}</span>}
      <TimeCursor rows={rows} list={viewport} />
      <Scrollbar
        controls={LOG_LIST_ID}
        total={page?.total ?? 0}
        visible={visible}
        label={topDay && `${topDay} ${topRow?.time.slice(11, 19)}`}
        onSeek={(share) => onTarget(share === 1 ? END : { at: { share }, align: 'top' })}
      />
      {props.children}
    </div>
  )
}
