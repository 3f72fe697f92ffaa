import type { DeviceSummary } from '@droiddeck/core'
import { useSubscription } from '@trpc/tanstack-react-query'
import { type ReactElement, useMemo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client, trpc } from '../../backend/client.ts'
import { LaunchButton } from '../../frame/launch.tsx'
import { messageText } from '../../i18n/backend-words.ts'
import { type TimeRange, wallClock } from '../../ui/charts/time-axis.ts'
import { Banner, FailedState, LoadingState } from '../../ui/notice.tsx'
import { Loaded } from '../../ui/query-state.tsx'
import { type Focus, useFocus } from '../../ui/shared-time.ts'
import { useNewest } from '../../ui/use-newest.ts'
import { BUCKETS, ProfileViewer } from './profile-viewer.tsx'
import { useTimeWindow } from './use-time-window.ts'

const FIRST_SPAN_MS = 60_000
const FOCUS_MARGIN_MS = 5000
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
  const focus = useFocus()
  const [seenFocus, setSeenFocus] = useState<Focus | null>(null)
  if (focus !== seenFocus) {
    setSeenFocus(focus)
    if (!focus) shown.follow(true)
    const margin = focus && Math.max(FOCUS_MARGIN_MS, (focus.to - focus.from) / 4)
    if (margin && focus.device === target.device) {
      shown.show({ from: focus.from - margin, to: focus.to + margin })
      shown.select(focus.to > focus.from ? { from: focus.from, to: focus.to } : null)
    }
  }
  const isBeforeSamples = focus?.device === target.device && focus.to < bounds.from && !shown.isFollowing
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
  const [target, isOnline] = [{ device: device.id, app }, device.state === 'device']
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
          <Banner key={problem} tone="warning">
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
