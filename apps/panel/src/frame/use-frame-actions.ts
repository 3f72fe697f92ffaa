import { useTimelineSwitch } from '../features/timeline/timeline-strip.tsx'
import { requestAction } from '../ui/actions.ts'
import type { ShortcutIn } from '../ui/shortcuts.ts'
import { openDialog } from './open-dialog.ts'
import { currentPlace, go } from './place.ts'
import { goToTab } from './tabs.tsx'

function goToFilter(): void {
  const filters = document.querySelectorAll('.search-box, .query-box')
  if (![...filters].some((filter) => filter.checkVisibility())) goToTab('logcat')
  requestAction('filter')
}

/** What the shortcuts that work anywhere do. */
export function useFrameActions(): Record<ShortcutIn<'anywhere'>, () => void> {
  const [hasTimeline, setTimeline] = useTimelineSwitch()
  return {
    palette: () => openDialog({ kind: 'palette' }),
    help: () => openDialog({ kind: 'shortcuts' }),
    filter: goToFilter,
    device: () => requestAction('devices.choose'),
    app: () => requestAction('apps.choose'),
    timeline: () => setTimeline(!hasTimeline),
    beside: () => go({ beside: currentPlace('beside') ? null : 'screen' }),
  }
}
