import type { DeviceSummary } from '@droiddeck/core'
import { useSubscription } from '@trpc/tanstack-react-query'
import { type ReactElement, useMemo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client, trpc } from '../../backend/client.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { FailedState } from '../../shared/failures/failure-notice.tsx'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { type ChosenTime, useChosenTime } from '../../shared/time/shared-time.ts'
import { Banner, LoadingState } from '../../ui/content/notice.tsx'
import { useNewest } from '../../ui/state/use-newest.ts'
import { type TimeRange, wallClock } from '../../ui/time-axis/time-axis.ts'
import { LaunchButton } from '../apps/index.ts'
import { BUCKETS, ProfileViewer } from './profile-viewer.tsx'
import { useTimeWindow } from './use-time-window.ts'

const FIRST_SPAN_MS = 60_000
const CHOSEN_MARGIN_MS = 5000
/** A crash, or an install, is known this soon after its time. */
const SETTLED_MS = 5000

interface Target {
  device: string
  app: string
}

function LiveCharts({
  target,
  bounds,
  offsetMinutes,
}: {
  target: Target
  bounds: TimeRange
  offsetMinutes: number
}): ReactElement {
  const { t } = useTranslation()
  const shown = useTimeWindow(bounds, FIRST_SPAN_MS)
  const chosenTime = useChosenTime()
  const [seenTime, setSeenTime] = useState<ChosenTime | null>(null)
  if (chosenTime !== seenTime) {
    setSeenTime(chosenTime)
    if (!chosenTime) shown.follow(true)
    const margin = chosenTime && Math.max(CHOSEN_MARGIN_MS, (chosenTime.to - chosenTime.from) / 4)
    if (margin && chosenTime.device === target.device) {
      shown.show({ from: chosenTime.from - margin, to: chosenTime.to + margin })
      shown.select(chosenTime.to > chosenTime.from ? { from: chosenTime.from, to: chosenTime.to } : null)
    }
  }
  const isBeforeSamples = chosenTime?.device === target.device && chosenTime.to < bounds.from && !shown.isFollowing
  const input = { ...target, range: shown.range, selection: shown.selection, buckets: BUCKETS }
  const query = useNewest([input, Math.min(bounds.to, shown.range.to + SETTLED_MS)], () =>
    client.profiler.liveView.query(input),
  )
  const scale = useMemo(() => wallClock(offsetMinutes), [offsetMinutes])
  return (
    <Loaded query={query} failedTitle={t('profiler.failed')}>
      {(view) => (
        <>
          {isBeforeSamples && <Banner tone="info">{t('timeline.beforeSamples')}</Banner>}
          <ProfileViewer view={view} scale={scale} shown={shown} isGrowing />
        </>
      )}
    </Loaded>
  )
}

export function LiveProfile({ device, app }: { device: DeviceSummary; app: string }): ReactElement {
  const { t } = useTranslation()
  const target = { device: device.id, app }
  const isOnline = device.state === 'device'
  const { data: status, error, reset } = useSubscription(trpc.profiler.live.subscriptionOptions(target))
  if (error?.data) return <FailedState title={t('profiler.failed')} error={error} onRetry={reset} />
  if (!status) return <LoadingState />
  const { processes, problems } = status
  const isStopped = isOnline && processes?.length === 0
  const running = isOnline ? processes?.map(({ pid, name }) => `${name} (${pid})`).join(' · ') : t('profiler.offline')
  return (
    <>
      <LiveCharts target={target} bounds={status.bounds} offsetMinutes={status.offsetMinutes} />
      {/* Of a device that is not online, the banner at the top says the same. */}
      {isOnline &&
        problems.map((problem) => (
          <Banner key={String(problem)} tone="warning">
            {messageText(problem)}
          </Banner>
        ))}
      <div className="profile-status">
        <span role="status">{isStopped ? t('profiler.notRunning', { app }) : running}</span>
        {isStopped && <LaunchButton device={device} app={app} />}
      </div>
    </>
  )
}
