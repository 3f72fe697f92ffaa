import { QueryClientProvider } from '@tanstack/react-query'
import { KeyRound, Moon, Sun } from 'lucide-react'
import { type ReactElement, useLayoutEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { queryClient } from '../backend/client.ts'
import { useConnection } from '../backend/use-connection.ts'
import { Approvals } from '../features/activity/approvals.tsx'
import { WorkStrip } from '../features/activity/work-strip.tsx'
import { AppPicker } from '../features/apps/app-picker.tsx'
import { DevicePicker } from '../features/devices/device-picker.tsx'
import { DeviceGuidance, NoDevice } from '../features/devices/guidance.tsx'
import { useDevices } from '../features/devices/use-devices.ts'
import { WirelessDialogs, type WirelessStep } from '../features/devices/wireless-dialogs.tsx'
import { IconButton } from '../ui/button.tsx'
import { Banner, EmptyState } from '../ui/notice.tsx'
import { useDarkTheme } from '../ui/preference.ts'
import { ToastArea } from '../ui/toast.tsx'
import { TabBar, TabPanels, TabsProvider } from './tabs.tsx'
import './frame.css'

function ThemeButton(): ReactElement {
  const { t } = useTranslation()
  const [isDark, setDark] = useDarkTheme()
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light'
  }, [isDark])
  return (
    <IconButton
      icon={isDark ? Sun : Moon}
      label={t(isDark ? 'frame.lightTheme' : 'frame.darkTheme')}
      onPress={() => setDark(!isDark)}
    />
  )
}

function Frame(): ReactElement {
  const { t } = useTranslation()
  const connection = useConnection()
  const devices = useDevices()
  const [wireless, setWireless] = useState<WirelessStep | null>(null)
  const { selected } = devices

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
          {selected && <AppPicker key={selected.id} device={selected} />}
          <TabBar />
          <ThemeButton />
        </header>
        <main>
          {connection === 'lost' ? (
            <Banner tone="error">{t('frame.lost')}</Banner>
          ) : (
            <DeviceGuidance devices={devices} onWireless={setWireless} />
          )}
          <TabPanels
            device={selected}
            fallback={<NoDevice isKnown={devices.servers.length > 0} onWireless={setWireless} />}
          />
        </main>
      </TabsProvider>
      {/* Tabs render their children a second time, unseen, to find the tabs among them. */}
      <WirelessDialogs step={wireless} onStep={setWireless} />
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
