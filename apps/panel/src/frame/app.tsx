import { QueryClientProvider } from '@tanstack/react-query'
import { KeyRound } from 'lucide-react'
import { type ReactElement, useLayoutEffect } from 'react'
import { I18nProvider } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { queryClient } from '../backend/client.ts'
import { useConnection } from '../backend/use-connection.ts'
import { AgentStrip, Approvals, WorkStrip } from '../features/activity/index.ts'
import { CrashAlert } from '../features/crashes/index.ts'
import { DeviceGuidance, NoDevice, useDevices } from '../features/devices/index.ts'
import { TimelineStrip } from '../features/timeline/index.ts'
import { useIsOnFile, useRouteParam } from '../routing/route.ts'
import { useShortcuts } from '../shared/commands/use-shortcuts.ts'
import { deviceSource } from '../shared/source.ts'
import { useIsDark } from '../shared/theme.ts'
import { Banner, EmptyState } from '../ui/content/notice.tsx'
import { Lazy } from '../ui/lazy/lazy.tsx'
import { ToastArea } from '../ui/overlays/toast.tsx'
import { Boundary } from './boundary.tsx'
import { Dialogs } from './dialogs.tsx'
import { goToTab, loadScreen, TabPanels, TabsProvider, useCurrentTab } from './tabs.tsx'
import { TopBar } from './top-bar.tsx'
import { useFrameActions } from './use-frame-actions.ts'
import './frame.css'

function Frame(): ReactElement {
  const { t } = useTranslation()
  const connection = useConnection()
  const devices = useDevices()

  const { selected, standIn } = devices
  const app = useRouteParam('app')
  const source = selected ? deviceSource(selected, app) : standIn
  const isSimulated = selected?.simulated ?? false
  const tab = useCurrentTab()
  const isBeside = useRouteParam('beside') === 'screen'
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
            <TabPanels source={source} fallback={<NoDevice devices={devices} />} />
            {selected && isBeside && tab !== 'screen' && (
              <aside aria-label={t('screen.tab')}>
                <Boundary>
                  <Lazy key={selected.id} id="screen" load={loadScreen} props={{ device: selected }} />
                </Boundary>
              </aside>
            )}
          </div>
          {source && source.kind !== 'all' && !isOnFile && (
            <Boundary>
              <TimelineStrip source={source} />
            </Boundary>
          )}
        </main>
      </TabsProvider>
      {/* Tabs render their children a second time, unseen, to find the tabs among them. */}
      <Dialogs devices={devices} />
      {source && <CrashAlert key={String(isSimulated)} simulated={isSimulated} serial={selected?.serial ?? ''} />}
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
