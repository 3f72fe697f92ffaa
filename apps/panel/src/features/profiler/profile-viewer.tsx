import type { ProfileView } from '@droiddeck/core'
import { ArrowRightToLine, Maximize, ScanSearch, ZoomIn, ZoomOut } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { navigate } from '../../routing/route.ts'
import { SHORTCUTS } from '../../shared/commands/shortcuts.ts'
import ProfileCharts from '../../shared/profile-charts/profile-charts.tsx'
import { IconButton, IconToggle } from '../../ui/controls/button.tsx'
import type { TimeScale } from '../../ui/time-axis/time-axis.ts'
import { Statistics } from './statistics.tsx'
import type { TimeWindow } from './use-time-window.ts'

/** Each gives two points at most, which makes about one for every two pixels. */
export const BUCKETS = 240
const HEIGHTS = { cpu: 80, memory: 120, frames: 70, power: 40 }

interface ProfileViewerProps {
  view: ProfileView
  overlay?: ProfileView | null
  /** Of the recording and of the one laid over it. */
  names?: [string, string]
  scale: TimeScale
  shown: TimeWindow
  isGrowing: boolean
}

function Navigation({ shown, isGrowing }: Pick<ProfileViewerProps, 'shown' | 'isGrowing'>): ReactElement {
  const { t } = useTranslation()
  const { range, bounds, selection } = shown
  const spanMs = range.to - range.from
  const anchor = isGrowing && shown.isFollowing ? 1 : 0.5
  return (
    <div className="toolbar navigation">
      <div className="button-group">
        <IconButton
          icon={ZoomIn}
          repeats
          label={t('profiler.zoomIn')}
          shortcut={SHORTCUTS.charts.zoomIn}
          onPress={() => shown.zoom(0.5, anchor)}
        />
        <IconButton
          icon={ZoomOut}
          repeats
          label={t('profiler.zoomOut')}
          shortcut={SHORTCUTS.charts.zoomOut}
          onPress={() => shown.zoom(2, anchor)}
        />
        <IconButton
          icon={ScanSearch}
          label={t('profiler.zoomToSelection')}
          isDisabled={!selection}
          onPress={() => shown.show(selection)}
        />
        <IconButton icon={Maximize} label={t('profiler.showAll')} onPress={() => shown.show(null)} />
        {isGrowing && (
          <IconToggle
            icon={ArrowRightToLine}
            label={t('profiler.follow')}
            isSelected={shown.isFollowing}
            onChange={shown.follow}
          />
        )}
      </div>
      <input
        type="range"
        aria-label={t('profiler.pan')}
        max={1000}
        disabled={spanMs >= bounds.to - bounds.from}
        value={(1000 * (range.from - bounds.from)) / Math.max(1, bounds.to - bounds.from - spanMs)}
        onChange={({ target }) => {
          const from = bounds.from + (target.valueAsNumber / 1000) * (bounds.to - bounds.from - spanMs)
          shown.pan((from - range.from) / spanMs)
        }}
      />
      <span className="details gestures">{t('profiler.gestures')}</span>
    </div>
  )
}

export function ProfileViewer({ view, overlay, names, scale, shown, isGrowing }: ProfileViewerProps): ReactElement {
  return (
    <div className="profile-viewer" data-is-overlaid={Boolean(overlay)}>
      <div className="profile-main">
        <div className="profile-charts">
          <ProfileCharts
            view={view}
            overlay={overlay}
            scale={scale}
            heights={HEIGHTS}
            controls={shown}
            onCrash={({ id, issue }) => navigate({ tab: 'crashes', file: null, issue, crash: String(id) }, 'push')}
          />
        </div>
        <Navigation shown={shown} isGrowing={isGrowing} />
      </div>
      <Statistics
        own={view.statistics}
        other={overlay?.statistics}
        names={names}
        range={shown.selection ?? view}
        isSelection={shown.selection !== null}
        scale={scale}
      />
    </div>
  )
}
