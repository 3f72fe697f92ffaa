import { ArrowDown, Copy, Crosshair } from 'lucide-react'
import { type ReactElement, useMemo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { copyText } from '../../shared/sharing/clipboard.ts'
import { ShareButton, share } from '../../shared/sharing/share.tsx'
import { useSource } from '../../shared/source.ts'
import { Button } from '../../ui/controls/button.tsx'
import { useFind } from '../../ui/controls/find-bar.tsx'
import { useStableCallback } from '../../ui/state/use-stable-callback.ts'
import { rowsAsMarkdown, rowsAsText } from './copy-rows.ts'
import { highlightPattern } from './list/highlight.tsx'
import { focusLogList, LogList } from './list/log-list.tsx'
import type { EntryRow } from './list/row.tsx'
import { LogBanners, useIsLinkDead } from './log-banners.tsx'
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
  const { target, selection, frozenAt } = position
  const { view, scopedApp, soughtTexts } = useLogView(source)
  const { page, failure } = useLogPage(view, target, frozenAt)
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
  const activeRow = page?.rows.find(({ seq }) => seq === selection?.active)
  const isSelectionGone =
    !page?.total ||
    (isLinkDead && line?.endsWith(`:${selection?.active}`)) ||
    (!activeRow && (selection?.active ?? 0) < page.firstSeq)
  const selected = isSelectionGone ? null : selection

  // Once the URL has lost a link to an earlier log, its number would select a row of this one.
  const leaveDeadLink = (): void => void (isLinkDead && position.select(null))
  const copy = (): void => void (page && selected && copyText(rowsAsText(source, page, selected)))
  const send = (): void => void (page && selected && share(rowsAsMarkdown(source, page, selected)))
  const showContext = (): void => {
    if (page && selected) navigate({ line: `${page.logId}:${selected.active}`, context: 'on' }, 'push')
    focusLogList()
  }
  const filterBy = (row: EntryRow, by: RowFilter): void => filterByRow(page?.view.query ?? '', row, by)
  const onAction = useStableCallback((action: LogAction): void => {
    if (action === 'find') find.open()
    else if (action === 'follow') position.follow()
    else if (!page) return
    else if (action === 'pause' || action === 'resume') position.freezeAt(action === 'pause' ? page.lastSeq : null)
    else if (action === 'hold') position.moveTo({ at: { seq: page.lastSeq }, align: 'keep' })
    else if (action === 'clear') {
      position.follow()
      navigate({ after: `${page.logId}:${page.lastSeq}` })
    } else
      exporting.start(
        {
          view: view ?? page.view,
          format: action,
          ranges: frozenAt === null ? undefined : [[0, frozenAt]],
        },
        page,
      )
  })

  return (
    <>
      <div className="toolbar">
        <QueryField device={source.id} failure={queryFailure} />
        <LogButtons
          canGrow={source.device !== null}
          hasPage={page !== null}
          canExport={page !== null && !isInvalid && exporting.progress === null}
          isPaused={frozenAt !== null}
          isFollowing={target.at === 'end' && frozenAt === null}
          onAction={onAction}
        />
      </div>
      {find.text !== null && <LogFind find={find} view={isInvalid ? null : view} page={page} position={position} />}
      <LogBanners
        page={page}
        onDismiss={position.follow}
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
        onMenu={setMenuAt}
        onCopy={copy}
      >
        <NoRows failure={failure} page={page} isInvalid={isInvalid} scopedApp={scopedApp} />
        {page && (page.heldBack > 0 || (target.at !== 'end' && page.total > 0)) && (
          <div className="to-end">
            <Button variant="primary" icon={ArrowDown} onPress={position.follow}>
              {page.heldBack > 0
                ? t((frozenAt ?? 0) + 1 < page.firstSeq ? 'logs.atLeastNewLines' : 'logs.newLines', {
                    count: page.heldBack,
                  })
                : t('logs.toEnd')}
            </Button>
          </div>
        )}
      </LogList>
      <StatusBar page={page} isFrozen={frozenAt !== null} isStale={isInvalid || failure !== null} scopedApp={scopedApp}>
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
        {selected && (view?.query || scopedApp) && (
          <Button variant="quiet" icon={Crosshair} onPress={showContext}>
            {t('logs.showInContext')}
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
      {menuAt && page && activeRow && (
        <RowMenu
          source={source.id}
          point={menuAt}
          entry={activeRow.kind === 'entry' ? activeRow : null}
          link={{
            line: `${page.logId}:${activeRow.seq}`,
            query: page.view.query,
            after: null,
            ...(source.device && { app: page.view.app }),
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
