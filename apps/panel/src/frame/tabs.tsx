import type { DeviceSummary } from '@droiddeck/core'
import {
  Bug,
  ChartLine,
  Folder,
  HeartPulse,
  History,
  LayoutGrid,
  ScrollText,
  Smartphone,
  SquareTerminal,
  Syringe,
} from 'lucide-react'
import { Activity, type FC, type ReactElement, type ReactNode, useState } from 'react'
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { LogcatTab } from '../features/logs/logcat-tab.tsx'
import { FileBar } from '../features/saved/file-bar.tsx'
import { openFile, useOpenFile } from '../features/saved/open-file.ts'
import { DropArea } from '../ui/drop-area.tsx'
import { Lazy } from '../ui/lazy.tsx'
import { LoadingState } from '../ui/notice.tsx'
import { TypeAhead } from '../ui/typing.ts'
import { Boundary } from './boundary.tsx'
import { currentPlace, go, usePlace } from './place.ts'
import { deviceSource, fileSource, type Source, SourceContext } from './source.ts'

export const loadScreen = (): Promise<{ default: FC<{ device: DeviceSummary }> }> =>
  import('../features/screen/screen-tab.tsx')

export const TABS = [
  { id: 'logcat', icon: ScrollText, load: null },
  { id: 'crashes', icon: Bug, load: () => import('../features/crashes/crashes-tab.tsx') },
  { id: 'profiler', icon: ChartLine, load: () => import('../features/profiler/profiler-tab.tsx') },
  { id: 'shell', icon: SquareTerminal, load: () => import('../features/shell/shell-tab.tsx') },
  { id: 'screen', icon: Smartphone, load: loadScreen },
  { id: 'apps', icon: LayoutGrid, load: () => import('../features/apps/apps-tab.tsx') },
  { id: 'files', icon: Folder, load: () => import('../features/files/files-tab.tsx') },
  { id: 'frida', icon: Syringe, load: () => import('../features/frida/frida-tab.tsx') },
  { id: 'health', icon: HeartPulse, load: () => import('../features/health/health-tab.tsx') },
  { id: 'activity', icon: History, load: () => import('../features/activity/activity-tab.tsx') },
] as const

export type TabId = (typeof TABS)[number]['id']

export const goToTab = (tab: TabId): void => void (tab !== (currentPlace('tab') ?? TABS[0].id) && go({ tab }, 'push'))

export function useCurrentTab(): TabId {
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

/** A narrow bar scrolls, also after the phone has been turned. */
function reveal(tab: HTMLElement | null): (() => void) | undefined {
  const bar = tab?.parentElement
  if (!tab || !bar) return
  // scrollIntoView would also make this the place from which the first Tab key goes on.
  const observer = new ResizeObserver(() => {
    bar.scrollLeft = tab.offsetLeft - bar.offsetLeft - (bar.clientWidth - tab.offsetWidth) / 2
  })
  observer.observe(bar)
  return () => observer.disconnect()
}

export function TabBar(): ReactElement {
  const { t } = useTranslation()
  const current = useCurrentTab()
  return (
    <TabList className="tab-bar" aria-label={t('frame.tabs')}>
      {TABS.map(({ id, icon: Icon }) => (
        <Tab key={id} id={id} className="tab" ref={id === current ? reveal : undefined}>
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
  const file = useOpenFile()
  const app = usePlace('app')
  const contentOf = ({ id, load }: (typeof TABS)[number]): ReactNode => {
    // Health is there to show a device that is missing, and Frida has devices of its own.
    if (id === 'health' || id === 'frida') return <Lazy id={id} load={load} props={{ device }} />
    if (load && id !== 'crashes') {
      const meanwhile = (
        <>
          {id === 'shell' && <TypeAhead until="home" />}
          <LoadingState />
        </>
      )
      return device ? <Lazy key={device.id} id={id} load={load} props={{ device }} meanwhile={meanwhile} /> : fallback
    }
    const show = (source: Source): ReactElement => (
      <SourceContext key={source.id} value={source}>
        {load ? <Lazy id={id} load={load} props={{}} /> : <LogcatTab />}
      </SourceContext>
    )
    const own = device ? show(deviceSource(device, app)) : fallback
    return (
      <DropArea hint={t('saved.drop')} onDrop={openFile}>
        {file && <FileBar file={file} />}
        {file === null ? own : typeof file === 'object' && show(fileSource(file))}
      </DropArea>
    )
  }
  return TABS.map((tab) => (
    <TabPanel key={tab.id} id={tab.id} className="tab-panel" shouldForceMount>
      {visited.includes(tab.id) && (
        <Activity mode={tab.id === current ? 'visible' : 'hidden'}>
          <Boundary>{contentOf(tab)}</Boundary>
        </Activity>
      )}
    </TabPanel>
  ))
}
