import { useTimelineSwitch } from '../features/timeline/index.ts'
import { navigate, routeParam } from '../routing/route.ts'
import { requestAction } from '../shared/commands/actions.ts'
import { openDialog } from '../shared/commands/open-dialog.ts'
import type { ShortcutIn } from '../shared/commands/shortcuts.ts'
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
    beside: () => navigate({ beside: routeParam('beside') ? null : 'screen' }),
  }
}
