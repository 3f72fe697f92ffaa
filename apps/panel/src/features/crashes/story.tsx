import { messageLines, shortTime, showControls, showInvisible } from '@droiddeck/android'
import type { Operation, ProfileView, Row } from '@droiddeck/core'
import { useQuery } from '@tanstack/react-query'
import type { TFunction } from 'i18next'
import { type ReactElement, type RefObject, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { OutcomeBadge } from '../../shared/outcome-badge.tsx'
import { useSource } from '../../shared/source.ts'
import { Timeline } from '../../shared/timeline/timeline.tsx'
import { formatMoment } from '../../ui/content/format.ts'
import { Banner } from '../../ui/content/notice.tsx'
import { CheckBox } from '../../ui/controls/controls.tsx'
import { useLazy } from '../../ui/lazy/use-lazy.ts'
import { ELAPSED } from '../../ui/time-axis/time-axis.ts'

function rowText(row: Row, t: TFunction): string {
  if (row.kind === 'gap') return messageText(row.message)
  if (row.kind !== 'entry')
    return `${shortTime(row.time).slice(6)}  ${showControls(t(`logs.marker.${row.kind}`, { process: row.process ?? '', pid: row.pid ?? '' }))}`
  const [first, ...more] = messageLines(row.message)
  return `${shortTime(row.time).slice(6)} ${String(row.pid).padStart(5)} ${row.level} ${showControls(row.tag)}: ${first}${more.length > 0 ? ` [+${more.length}]` : ''}`
}

/** The box scrolls by itself, so that the page stays on the stack. */
function showNearEnd(row: HTMLElement | null): void {
  const box = row?.parentElement
  if (row && box) box.scrollTop = row.offsetTop - box.clientHeight * 0.75
}

const CHART_HEIGHTS = { cpu: 48, memory: 64, frames: 48 }

function StoryCharts({ view }: { view: ProfileView }): ReactElement | null {
  const Charts = useLazy('charts', () => import('../../shared/profile-charts/profile-charts.tsx'))?.default
  return Charts ? <Charts view={view} scale={ELAPSED} heights={CHART_HEIGHTS} /> : null
}

function StoryTimeline({
  source,
  crash,
  log,
}: {
  source: string
  crash: number
  log: RefObject<HTMLElement | null>
}): ReactElement | null {
  const { data: view } = useQuery(trpc.timeline.story.queryOptions({ source, crash }))
  const reveal = (time: number): void => {
    const rows = [...(log.current?.querySelectorAll<HTMLElement>('[data-time]') ?? [])]
    showNearEnd(rows.find(({ dataset }) => Date.parse(dataset.time ?? '') >= Math.floor(time)) ?? null)
  }
  return view ? <Timeline view={view} onEvents={([{ time }]) => reveal(time)} /> : null
}

/** In the log's order. One that was running is most often what the crash came of, and needs no mark. */
function Operations({ operations }: { operations: readonly Operation[] }): ReactElement {
  const { t } = useTranslation()
  return (
    <>
      <h3>{t('crashes.operations')}</h3>
      <ul className="story-operations" aria-label={t('crashes.operations')}>
        {operations.toReversed().map(({ id, time, startedAt, caller, outcome, ...operation }) => (
          <li key={id}>
            {outcome !== 'ok' && outcome !== 'running' && <OutcomeBadge outcome={outcome} />}{' '}
            {showInvisible(
              `${formatMoment(startedAt ?? time)} · ${messageText(caller)} · ${messageText(operation.summary)}`,
            )}
          </li>
        ))}
      </ul>
    </>
  )
}

interface StoryProps {
  source: string
  crash: { id: number; pid: number | null; package: string | null }
}

export function Story({ source, crash }: StoryProps): ReactElement {
  const { t } = useTranslation()
  const [isOwnOnly, setOwnOnly] = useState(false)
  const log = useRef<HTMLDivElement>(null)
  const isLive = useSource().file === null
  const query = useQuery(trpc.issues.story.queryOptions({ source, crash: crash.id }, { staleTime: Infinity }))
  const isOwn = (row: Row): boolean =>
    row.kind === 'gap' || row.pid === crash.pid || (crash.package !== null && row.package === crash.package)
  return (
    <Loaded query={query} failedTitle={t('crashes.failed')}>
      {(story) =>
        story && (
          <>
            {story.gaps.map(({ message }) => (
              <Banner key={String(message)} tone="warning">
                {messageText(message)}
              </Banner>
            ))}
            <StoryTimeline source={source} crash={crash.id} log={log} />
            {story.profile ? (
              <StoryCharts view={story.profile} />
            ) : (
              isLive && <p className="hint">{t('crashes.noProfile')}</p>
            )}
            {story.leftOut > 0 && <p className="hint">{t('crashes.leftOut', { count: story.leftOut })}</p>}
            <CheckBox isSelected={isOwnOnly} onChange={setOwnOnly}>
              {t('crashes.onlyApp')}
            </CheckBox>
            <div className="story">
              <div
                key={String(isOwnOnly)}
                ref={log}
                className="story-log"
                role="log"
                aria-label={t('crashes.story')}
                // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which has to work by keyboard
                tabIndex={0}
              >
                {story.rows
                  .filter((row) => !isOwnOnly || isOwn(row) || row.seq === story.crashSeq)
                  .map((row) => (
                    <div
                      key={row.seq}
                      ref={row.seq === story.crashSeq ? showNearEnd : undefined}
                      data-level={row.kind === 'entry' ? row.level : row.kind}
                      data-time={row.time}
                      data-is-crash={row.seq === story.crashSeq}
                    >
                      {rowText(row, t)}
                    </div>
                  ))}
              </div>
              {story.screenshot && (
                <img
                  src={`data:image/png;base64,${story.screenshot}`}
                  alt={t('crashes.screen')}
                  title={t('crashes.screen')}
                />
              )}
            </div>
            {story.operations.length > 0 && <Operations operations={story.operations} />}
          </>
        )
      }
    </Loaded>
  )
}
