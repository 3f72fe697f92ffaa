import { QueryClientProvider } from '@tanstack/react-query'
import { KeyRound } from 'lucide-react'
import { type ReactElement, useLayoutEffect } from 'react'
import { I18nProvider } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { queryClient } from '../backend/client.ts'
import { useConnection } from '../backend/use-connection.ts'
import { AgentStrip } from '../features/activity/agent-strip.tsx'
import { Approvals } from '../features/activity/approvals.tsx'
import { WorkStrip } from '../features/activity/work-strip.tsx'
import { CrashAlert } from '../features/crashes/crash-alert.tsx'
import { DeviceGuidance, NoDevice } from '../features/devices/guidance.tsx'
import { useDevices } from '../features/devices/use-devices.ts'
import { TimelineStrip } from '../features/timeline/timeline-strip.tsx'
import { Lazy } from '../ui/lazy.tsx'
import { Banner, EmptyState } from '../ui/notice.tsx'
import { useIsDark } from '../ui/theme.ts'
import { ToastArea } from '../ui/toast.tsx'
import { useShortcuts } from '../ui/use-shortcuts.ts'
import { Boundary } from './boundary.tsx'
import { Dialogs } from './dialogs.tsx'
import { useIsOnFile, usePlace } from './place.ts'
import { goToTab, loadScreen, TabPanels, TabsProvider, useCurrentTab } from './tabs.tsx'
import { TopBar } from './top-bar.tsx'
import { useFrameActions } from './use-frame-actions.ts'
import './frame.css'

function Frame(): ReactElement {
  const { t } = useTranslation()
  const connection = useConnection()
  const devices = useDevices()

  const { selected } = devices
  const tab = useCurrentTab()
  const isBeside = usePlace('beside') === 'screen'
  const isOnFile = useIsOnFile()
  const isDark = useIsDark()
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light'
  }, [isDark])
  const actions = useFrameActions()
  useShortcuts('anywhere', (id) => actions[id]())
  useShortcuts('tabs', goToTab)

  if (connection === 'refused') {
    return (
      <main className="frame">
        <EmptyState icon={KeyRound} title={t('frame.refusedTitle')}>
          {t('frame.refused')}
        </EmptyState>
      </main>
    )
  }
  return (
    <div className="frame">
      <Approvals />
      <TabsProvider>
        <TopBar devices={devices} isLive={connection !== 'lost'} isOnFile={isOnFile} />
        <main>
          {connection === 'lost' ? (
            <Banner tone="error">{t('frame.lost')}</Banner>
          ) : (
            !isOnFile && <DeviceGuidance devices={devices} />
          )}
          <div className="beside">
            <TabPanels device={selected} fallback={<NoDevice isKnown={devices.servers.length > 0} />} />
            {selected && isBeside && tab !== 'screen' && (
              <aside aria-label={t('frame.screen')}>
                <Boundary>
                  <Lazy key={selected.id} id="screen" load={loadScreen} props={{ device: selected }} />
                </Boundary>
              </aside>
            )}
          </div>
          {selected && !isOnFile && (
            <Boundary>
              <TimelineStrip device={selected} />
            </Boundary>
          )}
        </main>
      </TabsProvider>
      {/* Tabs render their children a second time, unseen, to find the tabs among them. */}
      <Dialogs devices={devices} />
      {selected && (
        <CrashAlert key={String(selected.simulated)} simulated={selected.simulated} serial={selected.serial} />
      )}
      <AgentStrip />
      <WorkStrip />
      <ToastArea />
    </div>
  )
}

export function App(): ReactElement {
  const { i18n } = useTranslation()
  return (
    <QueryClientProvider client={queryClient}>
      <I18nProvider locale={i18n.language}>
        <Frame />
      </I18nProvider>
    </QueryClientProvider>
  )
}
