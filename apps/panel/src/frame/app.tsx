import { QueryClientProvider } from '@tanstack/react-query'
import { ExternalLink, KeyRound, Moon, PanelRight, Sun } from 'lucide-react'
import { type ReactElement, useLayoutEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { queryClient } from '../backend/client.ts'
import { isInDsh } from '../backend/dsh-page.ts'
import { useConnection } from '../backend/use-connection.ts'
import { AgentStrip } from '../features/activity/agent-strip.tsx'
import { Approvals } from '../features/activity/approvals.tsx'
import { WorkStrip } from '../features/activity/work-strip.tsx'
import { AppPicker } from '../features/apps/app-picker.tsx'
import { CrashAlert } from '../features/crashes/crash-alert.tsx'
import { DevicePicker } from '../features/devices/device-picker.tsx'
import { DeviceGuidance, NoDevice } from '../features/devices/guidance.tsx'
import { useDevices } from '../features/devices/use-devices.ts'
import { WirelessDialogs, type WirelessStep } from '../features/devices/wireless-dialogs.tsx'
import { OpenFileButton } from '../features/saved/file-bar.tsx'
import { TimelineStrip } from '../features/timeline/timeline-strip.tsx'
import { IconButton, IconToggle } from '../ui/button.tsx'
import { Banner, EmptyState } from '../ui/notice.tsx'
import { useDarkTheme } from '../ui/preference.ts'
import { ToastArea } from '../ui/toast.tsx'
import { LazyTab } from './lazy-tab.tsx'
import { go, useOwnUrl, usePlace } from './place.ts'
import { TabBoundary } from './tab-boundary.tsx'
import { FILE_TABS, loadScreen, TabBar, TabPanels, TabsProvider, useCurrentTab } from './tabs.tsx'
import './frame.css'

function ThemeButton(): ReactElement {
  const { t } = useTranslation()
  const [isDark, setDark] = useDarkTheme()
  return (
    <IconButton
      icon={isDark ? Sun : Moon}
      label={t(isDark ? 'frame.lightTheme' : 'frame.darkTheme')}
      onPress={() => setDark(!isDark)}
    />
  )
}

function OwnWindowLink(): ReactElement {
  const { t } = useTranslation()
  return (
    <a
      className="icon-button"
      href={useOwnUrl()}
      target="_blank"
      rel="noopener"
      title={t('frame.ownWindow')}
      aria-label={t('frame.ownWindow')}
    >
      <ExternalLink size={16} aria-hidden />
    </a>
  )
}

function Frame(): ReactElement {
  const { t } = useTranslation()
  const connection = useConnection()
  const devices = useDevices()
  const [wireless, setWireless] = useState<WirelessStep | null>(null)
  const { selected } = devices
  const [file, tab] = [usePlace('file'), useCurrentTab()]
  const isBeside = usePlace('beside') === 'screen'
  const isOnFile = file !== null && FILE_TABS.includes(tab)
  const [isDark] = useDarkTheme()
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light'
  }, [isDark])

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
        <header className="top-bar">
          <h1>
            <img src="icon.svg" alt="" width={20} height={20} />
            <span>DroidDeck</span>
          </h1>
          <DevicePicker devices={devices} isLive={connection !== 'lost'} onWireless={setWireless} />
          {selected && !isOnFile && <AppPicker key={selected.id} device={selected} />}
          <TabBar />
          <div className="corner">
            <IconToggle
              icon={PanelRight}
              label={t('screen.beside')}
              isDisabled={!selected || tab === 'screen'}
              isSelected={isBeside}
              onChange={(isShown) => go({ beside: isShown ? 'screen' : null })}
            />
            <OpenFileButton />
            {isInDsh ? <OwnWindowLink /> : <ThemeButton />}
          </div>
        </header>
        <main>
          {connection === 'lost' ? (
            <Banner tone="error">{t('frame.lost')}</Banner>
          ) : (
            !isOnFile && <DeviceGuidance devices={devices} onWireless={setWireless} />
          )}
          <div className="beside">
            <TabPanels
              device={selected}
              fallback={<NoDevice isKnown={devices.servers.length > 0} onWireless={setWireless} />}
            />
            {selected && isBeside && tab !== 'screen' && (
              <aside aria-label={t('frame.screen')}>
                <TabBoundary>
                  <LazyTab key={selected.id} id="screen" load={loadScreen} device={selected} />
                </TabBoundary>
              </aside>
            )}
          </div>
          {selected && !isOnFile && (
            <TabBoundary>
              <TimelineStrip device={selected} />
            </TabBoundary>
          )}
        </main>
      </TabsProvider>
      {/* Tabs render their children a second time, unseen, to find the tabs among them. */}
      <WirelessDialogs step={wireless} onStep={setWireless} />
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
  return (
    <QueryClientProvider client={queryClient}>
      <Frame />
    </QueryClientProvider>
  )
}
