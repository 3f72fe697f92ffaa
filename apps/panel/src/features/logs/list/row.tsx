import { messageLines, shortTime, showControls } from '@droiddeck/android'
import type { Row } from '@droiddeck/core'
import { t } from 'i18next'
import { Fragment, memo, type ReactElement } from 'react'
import { foldFrames } from './fold.ts'
import { highlighted } from './highlight.tsx'

export type EntryRow = Extract<Row, { kind: 'entry' }>

/** What a click on part of a row does. The list listens for all rows at once. */
export type RowControl = 'tag' | 'pid' | 'package' | 'fold'

const TAG_COLOURS = 8

export const rowElementId = (seq: number): string => `log-row-${seq}`

function tagColour(tag: string): number {
  return [...tag].reduce((hash, char) => (hash * 31 + char.charCodeAt(0)) % 65_521, 0) % TAG_COLOURS
}

interface RowProps {
  row: Row
  isSelected: boolean
  isActive: boolean
  isFolded: boolean
  highlight: RegExp | null
}

function Message({
  row,
  isFolded,
  highlight,
}: Pick<RowProps, 'isFolded' | 'highlight'> & { row: EntryRow }): ReactElement {
  const lines = messageLines(row.message)
  const matters = (line: string): boolean =>
    (row.package !== null && line.includes(row.package)) || (highlight?.test(line) ?? false)
  const folded = lines.length > 1 ? foldFrames(lines, matters) : lines
  const foldButton = (label: string): ReactElement => (
    <button type="button" tabIndex={-1} className="fold" data-control="fold" aria-expanded={!isFolded}>
      {label}
    </button>
  )
  return (
    <span className="message" role="gridcell">
      {(isFolded ? folded : lines).map((line, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the lines of one message have no other identity
        <Fragment key={index}>
          {index > 0 && '\n'}
          {typeof line === 'number' ? foldButton(t('logs.frames', { count: line })) : highlighted(line, highlight)}
        </Fragment>
      ))}
      {!isFolded && folded.length < lines.length && (
        <>
          {'\n'}
          {foldButton(t('logs.foldFrames'))}
        </>
      )}
    </span>
  )
}

function markerText(row: Exclude<Row, EntryRow>): string {
  if (row.kind !== 'gap') {
    const text = t(`logs.marker.${row.kind}`, { process: row.process ?? '', pid: row.pid ?? '' })
    return showControls(row.reason ? `${text}: ${row.reason}` : text)
  }
  if (row.reason === 'evicted' || row.reason === 'disconnected') return row.message
  return t(`logs.marker.${row.reason}`, { from: shortTime(row.from ?? row.time), count: row.count ?? 0 })
}

function LogRowView({ row, isSelected, isActive, isFolded, highlight }: RowProps): ReactElement {
  const shared = { id: rowElementId(row.seq), 'data-seq': row.seq, 'data-active': isActive || undefined }
  const time = (
    <span className="time" role="gridcell" title={row.time}>
      <span className="date">{row.time.slice(5, 10)} </span>
      {row.time.slice(11, 23)}
    </span>
  )
  if (row.kind !== 'entry') {
    return (
      <div role="row" aria-selected={isSelected} className="log-row marker" data-kind={row.kind} {...shared}>
        {time}
        <span role="gridcell">{markerText(row)}</span>
      </div>
    )
  }
  const tag = showControls(row.tag)
  const app = showControls(row.package ?? row.process ?? '')
  return (
    <div role="row" aria-selected={isSelected} className="log-row" data-level={row.level} {...shared}>
      {time}
      <span className="ids" role="gridcell">
        <button type="button" tabIndex={-1} data-control="pid" title={t('logs.filterByPid', { pid: row.pid })}>
          {row.pid}
        </button>
        -{row.tid}
      </span>
      <span className="tag" role="gridcell" data-colour={tagColour(tag)}>
        {tag && (
          <button type="button" tabIndex={-1} data-control="tag" title={t('logs.filterByTag', { tag })}>
            {highlighted(tag, highlight)}
          </button>
        )}
      </span>
      <span className="package" role="gridcell">
        {app && (
          <button type="button" tabIndex={-1} data-control="package" title={t('logs.filterByPackage', { name: app })}>
            {highlighted(app, highlight)}
          </button>
        )}
      </span>
      <span className="level" role="gridcell">
        {row.level}
      </span>
      <Message row={row} isFolded={isFolded} highlight={highlight} />
    </div>
  )
}

/** Each answer brings new objects for the same rows, of which only the process's names can have changed. */
function looksTheSame({ row: a, ...before }: RowProps, { row: b, ...after }: RowProps): boolean {
  const isSameRow = a.seq === b.seq && a.time === b.time
  const hasSameNames = a.kind === 'gap' || b.kind === 'gap' || (a.package === b.package && a.process === b.process)
  return (
    isSameRow &&
    hasSameNames &&
    Object.entries(before).every(([key, value]) => after[key as keyof typeof after] === value)
  )
}

export const LogRow = memo(LogRowView, looksTheSame)
