import type { DeviceSummary } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { ChartLine, Circle, Square } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { client } from '../../backend/client.ts'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { requestAction, useAction } from '../../shared/commands/actions.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { EmptyState } from '../../ui/content/notice.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { formatSpan } from '../../ui/time-axis/time-axis.ts'
import { Baselines } from './baselines.tsx'
import { LiveProfile } from './live-profile.tsx'
import { RecordingList } from './recording-list.tsx'
import { RecordingView } from './recording-view.tsx'
import { useRecordings } from './recordings.ts'
import './profiler.css'

const VIEWS = ['live', 'recordings', 'baselines'] as const

export default function ProfilerTab({ device }: { device: DeviceSummary }): ReactElement {
  const { t } = useTranslation()
  const app = useRouteParam('app')
  const opened = useRouteParam('recording')
  const wanted = useRouteParam('view')
  const view = VIEWS.find((one) => one === wanted) ?? (opened ? 'recordings' : 'live')
  const recordings = useRecordings(device.simulated)
  const running = recordings.data?.find(
    ({ state, serial, package: name }) => state === 'recording' && serial === device.serial && name === app,
  )
  const toggle = useMutation({
    async mutationFn() {
      if (running) await client.profiler.stopRecording.mutate({ id: running.id })
      else await client.profiler.startRecording.mutate({ device: device.id, app: app ?? '' })
      await recordings.refetch()
      if (running) navigate({ view: 'recordings', recording: running.id, overlay: null }, 'push')
    },
    onError: showFailure,
  })

  // The list that a hidden tab has kept may not know of a recording.
  useAction('profiler.record', () => toggle.mutate(), recordings.isSuccess && !recordings.isFetching)

  const content = (): ReactNode => {
    if (view === 'recordings') {
      return (
        <Loaded query={recordings} failedTitle={t('profiler.recordingsFailed')}>
          {(all) => {
            const recording = all.find(({ id }) => id === opened)
            return recording ? (
              <RecordingView key={recording.id} recording={recording} all={all} onChange={recordings.refetch} />
            ) : (
              <RecordingList recordings={all.filter((one) => (app ?? one.package) === one.package)} />
            )
          }}
        </Loaded>
      )
    }
    if (!app) {
      return (
        <EmptyState
          icon={ChartLine}
          title={t('profiler.chooseApp')}
          actions={<Button onPress={() => requestAction('apps.choose')}>{t('profiler.pickApp')}</Button>}
        >
          {t('profiler.chooseAppHint')}
        </EmptyState>
      )
    }
    return view === 'live' ? (
      <LiveProfile key={app} device={device} app={app} />
    ) : (
      <Baselines key={app} device={device} app={app} />
    )
  }
  return (
    <>
      <div className="toolbar">
        <div className="segments">
          {VIEWS.map((one) => (
            <button
              key={one}
              type="button"
              aria-pressed={one === view}
              onClick={() => navigate({ view: one, recording: null, overlay: null }, 'push')}
            >
              {t(`profiler.views.${one}`)}
            </button>
          ))}
        </div>
        <span className="spacer" />
        {running && <span className="badge red">{formatSpan(running.endedAt - running.startedAt)}</span>}
        <Button
          icon={running ? Square : Circle}
          isDisabled={!app}
          isPending={toggle.isPending}
          onPress={() => toggle.mutate()}
        >
          {t(running ? 'profiler.stop' : 'profiler.record')}
        </Button>
      </div>
      {content()}
    </>
  )
}
