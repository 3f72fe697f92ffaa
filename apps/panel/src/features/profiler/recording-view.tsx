import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { client } from '../../backend/client.ts'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { Choice } from '../../ui/controls/controls.tsx'
import { useNewest } from '../../ui/state/use-newest.ts'
import { ELAPSED } from '../../ui/time-axis/time-axis.ts'
import { BUCKETS, ProfileViewer } from './profile-viewer.tsx'
import { RecordingActions } from './recording-actions.tsx'
import { StateBadge } from './recording-list.tsx'
import { nameOf, type Recording } from './recordings.ts'
import { useTimeWindow } from './use-time-window.ts'

interface RecordingViewProps {
  recording: Recording
  all: readonly Recording[]
  onChange(): void
}

export function RecordingView({ recording, all, onChange }: RecordingViewProps): ReactElement {
  const { t } = useTranslation()
  const others = all.filter(({ id }) => id !== recording.id)
  const overlayId = useRouteParam('overlay')
  const other = others.find(({ id }) => id === overlayId)
  const both = other ? [recording, other] : [recording]
  const lengths = both.map(({ startedAt, endedAt }) => endedAt - startedAt)
  const shown = useTimeWindow({ from: 0, to: Math.max(1000, ...lengths) }, null)
  const inputs = both.map(({ id }) => ({ id, range: shown.range, selection: shown.selection, buckets: BUCKETS }))
  const query = useNewest([inputs, lengths], () =>
    Promise.all(inputs.map((input) => client.profiler.recordingView.query(input))),
  )
  const describe = (one: Recording): string =>
    [one.package, one.versionName, one.model, one.serial].filter(Boolean).join(' · ')
  return (
    <>
      <div className="toolbar recording-bar">
        <h2>{nameOf(recording)}</h2>
        <StateBadge state={recording.state} />
        <span className="details">{describe(recording)}</span>
        <span className="spacer" />
        {others.length > 0 && (
          <Choice
            label={t('profiler.overlay')}
            value={other?.id ?? ''}
            options={[
              ['', t('profiler.noOverlay')],
              ...others.map((one) => [one.id, `${nameOf(one)} (${one.package}, ${one.serial})`] as const),
            ]}
            onChange={(id) => navigate({ overlay: id })}
          />
        )}
        <RecordingActions recording={recording} onChange={onChange} />
      </div>
      <Loaded query={query} failedTitle={t('profiler.failed')}>
        {([view, overlay]) =>
          view && (
            <ProfileViewer
              view={view}
              overlay={overlay}
              shown={shown}
              names={other && [nameOf(recording), nameOf(other)]}
              scale={ELAPSED}
              isGrowing={recording.state === 'recording'}
            />
          )
        }
      </Loaded>
    </>
  )
}
