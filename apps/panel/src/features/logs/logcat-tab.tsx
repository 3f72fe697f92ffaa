import { ArrowDown, Copy, Crosshair } from 'lucide-react'
import { type ReactElement, useMemo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { copyText } from '../../shared/sharing/clipboard.ts'
import { ShareButton, share } from '../../shared/sharing/share.tsx'
import { useSource } from '../../shared/source.ts'
import { Button } from '../../ui/controls/button.tsx'
import { useFind } from '../../ui/controls/find-bar.tsx'
import { TypeAhead } from '../../ui/input/typing.ts'
import { Lazy } from '../../ui/lazy/lazy.tsx'
import { useStableCallback } from '../../ui/state/use-stable-callback.ts'
import { rowsAsMarkdown, rowsAsText } from './copy-rows.ts'
import { highlightPattern } from './list/highlight.tsx'
import { focusLogList, LogList } from './list/log-list.tsx'
import type { EntryRow } from './list/row.tsx'
import { keyBeside } from './list/row-key.ts'
import { LogBanners, useIsLinkDead } from './log-banners.tsx'
import type { ListRow, MergedDevice, View } from './log-calls.ts'
import { LogFind } from './log-find.tsx'
import { NoRows, OnlyMarkers, StatusBar } from './log-status.tsx'
import { type LogAction, LogButtons, useCompact, useFolding, useWrapping } from './log-toolbar.tsx'
import { QueryField } from './query/query-field.tsx'
import { filterByRow, type RowFilter, RowMenu } from './row-actions.tsx'
import { useExport } from './use-export.ts'
import { useLogPage } from './use-log-page.ts'
import { useLogPosition } from './use-log-position.ts'
import { useLogView } from './use-log-view.ts'
import { useRowNotes } from './use-row-notes.ts'
import './logs.css'

export function LogcatTab(): ReactElement {
  const { t } = useTranslation()
  const source = useSource()
  const position = useLogPosition(source)
  const notes = useRowNotes(source)
  const { target, selection, pause } = position
  const { view, scopedApp, soughtTexts } = useLogView(source)
  const [cancelledView, setCancelledView] = useState<View | null>(null)
  const { page, failure } = useLogPage(view, target, pause, view === cancelledView)
  const [isAskingTime, setAskingTime] = useState(false)
  const find = useFind()
  const exporting = useExport(source.name)
  const [wraps] = useWrapping()
  const [folds] = useFolding()
  const [menuAt, setMenuAt] = useState<{ x: number; y: number } | null>(null)
  const [isCompact] = useCompact()
  const isLinkDead = useIsLinkDead(page)
  const line = useRouteParam('line')

  const queryFailure = failure?.code === 'ARGS_INVALID' ? failure : null
  const isInvalid = view === null || queryFailure !== null
  const matchCase = view?.matchCase ?? false
  const highlight = useMemo(
    () => highlightPattern(find.text ? [find.text] : soughtTexts, matchCase),
    [find.text, soughtTexts, matchCase],
  )
  const activeRow = page?.rows.find(({ key }) => key === selection?.active)
  const isSelectionGone =
    !page?.total ||
    (isLinkDead && line?.endsWith(`:${selection?.active}`)) ||
    (!activeRow && (selection?.active ?? 0) < page.firstKey)
  const selected = isSelectionGone ? null : selection

  // Once the URL has lost a link to an earlier log, its number would select a row of this one.
  const leaveDeadLink = (): void => void (isLinkDead && position.select(null))
  const copy = (): void => void (page && selected && copyText(rowsAsText(source, page, selected, pause)))
  const send = (): void => void (page && selected && share(rowsAsMarkdown(source, page, selected, pause)))
  const deviceOf = ({ logId }: ListRow): MergedDevice | undefined => page?.devices?.find((one) => one.logId === logId)
  const showOnDevice = (row: ListRow): void => {
    const line = `${row.logId}:${row.seq}`
    navigate({ device: deviceOf(row)?.linkName, app: null, after: null, line, context: 'on' }, 'push')
    // Another list takes this one's place.
    requestAnimationFrame(focusLogList)
  }
  const showContext = (): void => {
    if (page?.devices && activeRow) showOnDevice(activeRow)
    else if (page?.logId && selected) navigate({ line: `${page.logId}:${selected.active}`, context: 'on' }, 'push')
    focusLogList()
  }
  const activeDevice = activeRow && deviceOf(activeRow)
  const filterBy = (row: EntryRow, by: RowFilter): void => filterByRow(page?.view.query ?? '', row, by)
  const onAction = useStableCallback((action: LogAction): void => {
    if (action === 'find') find.open()
    else if (action === 'time') setAskingTime(true)
    else if (action === 'follow') position.follow()
    else if (!page) return
    else if (action === 'pause' || action === 'resume')
      position.pauseAt(action === 'pause' ? { lastKey: page.lastKey, end: page.end } : null)
    else if (action === 'hold') position.moveTo({ at: { key: page.lastKey }, align: 'keep' })
    else if (action === 'clear') {
      position.follow()
      navigate({ after: page.end })
    } else exporting.start({ view: view ?? page.view, format: action, pause }, page)
  })

  return (
    <>
      <div className="toolbar">
        <QueryField device={source.id} failure={queryFailure} />
        <LogButtons
          canGrow={source.kind === 'device' || source.kind === 'all'}
          hasTimes={source.file?.hasTimes ?? true}
          hasPage={page !== null}
          canExport={page !== null && !isInvalid && exporting.progress === null}
          isPaused={pause !== null}
          isFollowing={target.at === 'end' && pause === null}
          onAction={onAction}
        />
      </div>
      {find.text !== null && <LogFind find={find} view={isInvalid ? null : view} page={page} position={position} />}
      <LogBanners
        page={page}
        onDismiss={position.follow}
        onContinue={() => setCancelledView(null)}
        failure={queryFailure ? null : failure}
        isOnline={source.device?.state === 'device'}
      />
      {page && !isInvalid && <OnlyMarkers page={page} scopedApp={scopedApp} />}
      <LogList
        page={page}
        target={target}
        selection={selected}
        isCompact={isCompact}
        notes={notes}
        highlight={highlight}
        wraps={wraps}
        folds={folds}
        isStale={isInvalid}
        onTarget={(next) => {
          leaveDeadLink()
          position.moveTo(next)
        }}
        onScreen={(rows, isScrolled) => {
          if (isScrolled) leaveDeadLink()
          position.noteScreen(rows, isScrolled)
        }}
        onSelect={position.select}
        onFilter={filterBy}
        onDevice={showOnDevice}
        onMenu={setMenuAt}
        onCopy={copy}
      >
        <NoRows failure={failure} page={page} isInvalid={isInvalid} scopedApp={scopedApp} />
        {page && (page.heldBack > 0 || (target.at !== 'end' && page.total > 0)) && (
          <div className="to-end">
            <Button variant="primary" icon={ArrowDown} onPress={position.follow}>
              {page.heldBack > 0
                ? t(keyBeside(pause?.lastKey ?? 0, 1) < page.firstKey ? 'logs.atLeastNewLines' : 'logs.newLines', {
                    count: page.heldBack,
                  })
                : t('logs.toEnd')}
            </Button>
          </div>
        )}
      </LogList>
      <StatusBar
        page={page}
        isFrozen={pause !== null}
        isStale={isInvalid || failure !== null}
        scopedApp={scopedApp}
        onCancel={() => setCancelledView(view)}
      >
        {isInvalid && page && <span>{t('logs.staleResults')}</span>}
        {view?.after && (
          <Button variant="quiet" onPress={() => navigate({ after: null })}>
            {t('logs.restore')}
          </Button>
        )}
        {selected && (
          <Button variant="quiet" icon={Copy} onPress={copy}>
            {t('logs.copy')}
          </Button>
        )}
        {selected && <ShareButton onPress={send} />}
        {selected && (page?.devices ? activeDevice : view?.query || scopedApp) && (
          <Button variant="quiet" icon={Crosshair} onPress={showContext}>
            {activeDevice ? t('logs.showOnDevice', { serial: activeDevice.serial }) : t('logs.showInContext')}
          </Button>
        )}
        {exporting.progress !== null && (
          <>
            <span role="status">{t('logs.exporting', { percent: Math.floor(exporting.progress * 100) })}</span>
            <Button variant="quiet" onPress={exporting.cancel}>
              {t('common.cancel')}
            </Button>
          </>
        )}
      </StatusBar>
      {isAskingTime && (
        <Lazy
          id="time-dialog"
          load={() => import('./time-dialog.tsx')}
          props={{ onClose: () => setAskingTime(false) }}
          fallback={<TypeAhead until="dialog" onEscape={() => setAskingTime(false)} />}
        />
      )}
      {menuAt && page && activeRow && (
        <RowMenu
          source={activeDevice?.id ?? source.id}
          device={activeDevice}
          point={menuAt}
          entry={activeRow.kind === 'entry' ? activeRow : null}
          link={{
            line: `${activeRow.logId}:${activeRow.seq}`,
            query: page.view.query,
            after: null,
            ...(source.device && { app: page.view.app }),
            ...(activeDevice && { device: activeDevice.linkName, app: null }),
          }}
          onCopy={copy}
          onShare={send}
          onContext={showContext}
          onFilter={filterBy}
          onClose={() => setMenuAt(null)}
        />
      )}
    </>
  )
}
