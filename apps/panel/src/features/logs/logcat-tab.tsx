import type { DeviceSummary } from '@droiddeck/core'
import { ArrowDown, Copy, Crosshair } from 'lucide-react'
import { type ReactElement, useMemo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { go, usePlace } from '../../frame/place.ts'
import { Button } from '../../ui/button.tsx'
import { useFind } from '../../ui/find-bar.tsx'
import { Banner } from '../../ui/notice.tsx'
import { useStableCallback } from '../../ui/use-stable-callback.ts'
import { highlightPattern } from './list/highlight.tsx'
import { LogList } from './list/log-list.tsx'
import type { EntryRow } from './list/row.tsx'
import { LogFind } from './log-find.tsx'
import { NoRows, StatusBar } from './log-status.tsx'
import { type LogAction, LogButtons, useFolding, useWrapping } from './log-toolbar.tsx'
import { QueryField } from './query/query-field.tsx'
import { filterByRow, type RowFilter, RowMenu } from './row-actions.tsx'
import { copyText, rowsAsText, useExport } from './transfer.ts'
import { useLogPage } from './use-log-page.ts'
import { useLogPosition } from './use-log-position.ts'
import { useLogView } from './use-log-view.ts'
import './logs.css'

export function LogcatTab({ device }: { device: DeviceSummary }): ReactElement {
  const { t } = useTranslation()
  const position = useLogPosition()
  const { target, selection, frozenAt, contextSeq } = position
  const { view, scopedApp, soughtTexts } = useLogView(device.id, contextSeq !== null)
  const { page, failure } = useLogPage(view, target, frozenAt)
  const find = useFind()
  const exporting = useExport(device.serial)
  const [wraps] = useWrapping()
  const [folds] = useFolding()
  const [menuAt, setMenuAt] = useState<{ x: number; y: number } | null>(null)
  const [linkedRing, linkedSeq] = usePlace('line')?.split(':') ?? []

  const queryFailure = failure?.code === 'ARGS_INVALID' ? failure : null
  const isInvalid = view === null || queryFailure !== null
  const matchCase = view?.matchCase ?? false
  const highlight = useMemo(
    () => highlightPattern(find.text ? [find.text] : soughtTexts, matchCase),
    [find.text, soughtTexts, matchCase],
  )
  const activeRow = page?.rows.find(({ seq }) => seq === selection?.active)
  const isLinkDead = page && linkedRing && (linkedRing !== page.ring || Number(linkedSeq) < page.firstSeq)

  const copy = (): void => void (page && selection && copyText(rowsAsText(page.view, selection.ranges)))
  const showContext = (): void =>
    void (selection && position.reveal(selection.active, { contextSeq: selection.active }))
  const filterBy = (row: EntryRow, by: RowFilter): void => filterByRow(page?.view.query ?? '', row, by)
  const onAction = useStableCallback((action: LogAction): void => {
    if (action === 'find') find.open()
    else if (action === 'follow') position.follow()
    else if (!page) return
    else if (action === 'pause' || action === 'resume')
      position.update({ frozenAt: action === 'pause' ? page.lastSeq : null })
    else if (action === 'hold') position.update({ target: { at: { seq: page.lastSeq }, align: 'keep' } })
    else if (action === 'clear') go({ after: `${page.ring}:${page.lastSeq}`, line: null })
    else exporting.start(view ?? page.view, action)
  })

  return (
    <>
      <div className="toolbar">
        <QueryField device={device.id} failure={queryFailure} />
        <LogButtons
          hasPage={page !== null}
          canExport={page !== null && !isInvalid && exporting.progress === null}
          isPaused={frozenAt !== null}
          isFollowing={target.at === 'end' && frozenAt === null}
          onAction={onAction}
        />
      </div>
      {find.text !== null && (
        <LogFind
          find={find}
          view={isInvalid ? null : view}
          from={selection?.active ?? page?.rows.at(-1)?.seq ?? 0}
          onFound={position.reveal}
        />
      )}
      {failure?.code && !queryFailure && <Banner tone="error">{failure.message}</Banner>}
      {page?.problem && device.state === 'device' && (
        <Banner tone="warning">{t('logs.interrupted', { problem: page.problem })}</Banner>
      )}
      {isLinkDead && (
        <Banner tone="warning" actions={<Button onPress={() => go({ line: null })}>{t('common.dismiss')}</Button>}>
          {t('logs.lineGone')}
        </Banner>
      )}
      {contextSeq !== null && (
        <Banner
          tone="info"
          actions={
            <Button onPress={() => position.reveal(contextSeq, { contextSeq: null })}>{t('logs.backToFilter')}</Button>
          }
        >
          {t('logs.inContext')}
        </Banner>
      )}
      <LogList
        page={page}
        target={target}
        selection={isLinkDead && selection?.active === Number(linkedSeq) ? null : selection}
        highlight={highlight}
        wraps={wraps}
        folds={folds}
        isStale={isInvalid}
        onTarget={(next) => position.update({ target: next })}
        onSelect={(next) => position.update({ selection: next })}
        onFilter={filterBy}
        onMenu={setMenuAt}
        onCopy={copy}
      >
        <NoRows page={page} isInvalid={isInvalid} />
        {page && (page.heldBack > 0 || (target.at !== 'end' && page.total > 0)) && (
          <div className="to-end">
            <Button variant="primary" icon={ArrowDown} onPress={position.follow}>
              {page.heldBack > 0 ? t('logs.newLines', { count: page.heldBack }) : t('logs.toEnd')}
            </Button>
          </div>
        )}
      </LogList>
      <StatusBar page={page} isFrozen={frozenAt !== null} isStale={isInvalid || failure !== null} scopedApp={scopedApp}>
        {isInvalid && page && <span>{t('logs.staleResults')}</span>}
        {view?.after && (
          <Button variant="quiet" onPress={() => go({ after: null })}>
            {t('logs.restore')}
          </Button>
        )}
        {selection && (
          <Button variant="quiet" icon={Copy} onPress={copy}>
            {t('logs.copy')}
          </Button>
        )}
        {selection && contextSeq === null && (view?.query || scopedApp) && (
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
          point={menuAt}
          entry={activeRow.kind === 'entry' ? activeRow : null}
          link={{ line: `${page.ring}:${activeRow.seq}`, query: page.view.query, app: page.view.app, after: null }}
          onCopy={copy}
          onContext={showContext}
          onFilter={filterBy}
          onClose={() => setMenuAt(null)}
        />
      )}
    </>
  )
}
