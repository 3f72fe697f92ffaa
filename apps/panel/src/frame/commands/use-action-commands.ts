import type { DeviceSummary } from '@droiddeck/core'
import {
  Bug,
  CalendarClock,
  Camera,
  ChartGantt,
  Circle,
  Download,
  Eraser,
  FileUp,
  GitCompare,
  HardDrive,
  Keyboard,
  Link,
  ListFilter,
  type LucideIcon,
  PackagePlus,
  PanelRight,
  Pause,
  Play,
  Plus,
  Search,
  ShieldCheck,
  Square,
  Undo2,
  Upload,
  Wifi,
} from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { callApp, launch } from '../../features/apps/index.ts'
import type { Devices } from '../../features/devices/index.ts'
import { navigate, type RouteParams, useRouteParam } from '../../routing/route.ts'
import { type Action, requestAction } from '../../shared/commands/actions.ts'
import { useOffers } from '../../shared/commands/offers.ts'
import { openDialog } from '../../shared/commands/open-dialog.ts'
import { SHORTCUTS } from '../../shared/commands/shortcuts.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { copyText } from '../../shared/sharing/clipboard.ts'
import type { Binding } from '../../ui/input/bindings.ts'
import { showToast } from '../../ui/overlays/toast.tsx'
import { goToTab, type TabId } from '../tabs.tsx'
import { useFrameActions } from '../use-frame-actions.ts'
import type { Command } from './command.ts'

const command = (id: string, icon: LucideIcon, label: string, run: () => void, shortcut?: Binding): Command => ({
  id,
  icon,
  label,
  run,
  shortcut,
})

/** The tab is shown, since that is where the outcome appears. */
const onTab =
  (tab: TabId, action: Action, params: RouteParams = {}) =>
  (): void => {
    goToTab(tab)
    navigate(params)
    requestAction(action)
  }

/** The commands that are possible now. None loses data, since a palette is used in haste. */
export function useActionCommands({ selected: device, standIn }: Devices): Command[] {
  const { t } = useTranslation()
  const app = useRouteParam('app')
  const file = useRouteParam('file')
  const frame = useFrameActions()
  const offered = useOffers()
  const { anywhere, logcat, find } = SHORTCUTS
  const online = device?.state === 'device' ? device : null
  const stop = (on: DeviceSummary, name: string): Promise<void> =>
    callApp(on, { operation: 'stop', package: name }).then(() => showToast(t('apps.done.stop', { name })))

  const commands = [
    offered,
    (device || standIn || file) && [
      command('filter log', ListFilter, t('commands.filterLog'), onTab('logcat', 'filter'), anywhere.filter),
      command('only crashes log', Bug, t('commands.crashesInLog'), () =>
        navigate({ tab: 'logcat', query: 'is:crash' }, 'push'),
      ),
      command('find log', Search, t('commands.findInLog'), onTab('logcat', 'logs.find'), find.open),
      command('go to time date log', CalendarClock, t('commands.goToTime'), onTab('logcat', 'logs.time'), logcat.time),
      command('export log', Download, t('commands.exportLog'), onTab('logcat', 'logs.export')),
    ],
    (device || standIn?.kind === 'all') &&
      !file && [
        command('pause resume log', Pause, t('commands.pauseLog'), onTab('logcat', 'logs.pause'), logcat.pause),
        command('clear log', Eraser, t('commands.clearLog'), onTab('logcat', 'logs.clear'), logcat.clear),
      ],
    online &&
      app && [
        command('launch', Play, t('commands.launch', { app }), () => void launch(online, app)),
        command('stop', Square, t('commands.stop', { app }), () => void stop(online, app).catch(showFailure)),
        command('rollback', Undo2, t('commands.rollBack', { app }), () =>
          navigate({ tab: 'apps', rollback: 'ask' }, 'push'),
        ),
        command('record profiler', Circle, t('commands.record'), onTab('profiler', 'profiler.record')),
        command('compare baselines', GitCompare, t('commands.compare'), () =>
          navigate({ tab: 'profiler', view: 'baselines' }, 'push'),
        ),
      ],
    online && [
      command('install apk', PackagePlus, t('apps.install'), onTab('apps', 'apps.install')),
      command('new terminal shell', Plus, t('shell.open'), onTab('shell', 'shell.open')),
      command('screenshot', Camera, t('screen.save'), onTab('screen', 'screen.save')),
      command('upload push', Upload, t('commands.upload'), onTab('files', 'files.upload')),
    ],
    device && [
      command(
        'patrol health',
        ShieldCheck,
        t('commands.patrol'),
        onTab('health', 'health.patrol', { health: device.id }),
      ),
      command('screen beside', PanelRight, t('commands.beside'), frame.beside, anywhere.beside),
    ],
    (device || standIn?.kind === 'gone') && [
      command('timeline', ChartGantt, t('commands.timeline'), frame.timeline, anywhere.timeline),
    ],
    [
      command('open saved bugreport', FileUp, t('saved.open'), () => requestAction('saved.open')),
      command('connect wifi', Wifi, t('commands.connect'), () => openDialog({ kind: 'connect' })),
      command('pair wifi', Wifi, t('commands.pair'), () => openDialog({ kind: 'pair' })),
      command('disk use storage space purge', HardDrive, t('storage.title'), () => openDialog({ kind: 'disk-use' })),
      command('copy link', Link, t('commands.copyLink'), () => void copyText(location.href)),
      command('help shortcuts', Keyboard, t('shortcuts.title'), frame.help, anywhere.help),
    ],
  ]
  return commands.flatMap((some) => some || [])
}
