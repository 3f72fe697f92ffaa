import type { DeviceSummary } from '@droiddeck/core'
import { Folder, History, LayoutGrid, Loader, ScrollText, SquareTerminal } from 'lucide-react'
import { Activity, lazy, type ReactElement, type ReactNode, Suspense, useState } from 'react'
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { LogcatTab } from '../features/logs/logcat-tab.tsx'
import { EmptyState } from '../ui/notice.tsx'
import { go, usePlace } from './place.ts'
import { TabBoundary } from './tab-boundary.tsx'

const TABS = [
  { id: 'logcat', icon: ScrollText, Content: LogcatTab },
  { id: 'shell', icon: SquareTerminal, Content: lazy(() => import('../features/shell/shell-tab.tsx')) },
  { id: 'apps', icon: LayoutGrid, Content: lazy(() => import('../features/apps/apps-tab.tsx')) },
  { id: 'files', icon: Folder, Content: lazy(() => import('../features/files/files-tab.tsx')) },
  { id: 'activity', icon: History, Content: lazy(() => import('../features/activity/activity-tab.tsx')) },
] as const

function useCurrentTab(): string {
  const wanted = usePlace('tab')
  return (TABS.find(({ id }) => id === wanted) ?? TABS[0]).id
}

export function TabsProvider({ children }: { children: ReactNode }): ReactElement {
  return (
    <Tabs className="tabs" selectedKey={useCurrentTab()} onSelectionChange={(tab) => go({ tab: String(tab) }, 'push')}>
      {children}
    </Tabs>
  )
}

export function TabBar(): ReactElement {
  const { t } = useTranslation()
  return (
    <TabList className="tab-bar" aria-label={t('frame.tabs')}>
      {TABS.map(({ id, icon: Icon }) => (
        <Tab key={id} id={id} className="tab">
          <Icon size={15} aria-hidden />
          {t(`frame.${id}`)}
        </Tab>
      ))}
    </TabList>
  )
}

/** A tab that has been shown keeps its state while hidden, and makes no requests. */
export function TabPanels({ device, fallback }: { device: DeviceSummary | null; fallback: ReactNode }): ReactElement[] {
  const { t } = useTranslation()
  const current = useCurrentTab()
  const [visited, setVisited] = useState<readonly string[]>([])
  if (!visited.includes(current)) setVisited([...visited, current])
  return TABS.map(({ id, Content }) => (
    <TabPanel key={id} id={id} className="tab-panel" shouldForceMount>
      {visited.includes(id) && (
        <Activity mode={id === current ? 'visible' : 'hidden'}>
          <TabBoundary>
            <Suspense fallback={<EmptyState icon={Loader} title={t('common.loading')} />}>
              {device ? <Content key={device.id} device={device} /> : fallback}
            </Suspense>
          </TabBoundary>
        </Activity>
      )}
    </TabPanel>
  ))
}
