import type { DeviceSummary } from '@droiddeck/core'
import { PackagePlus, PackageSearch, RefreshCw } from 'lucide-react'
import { type ReactElement, useEffect, useRef, useState } from 'react'
import { FileTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { useLedgerChanges } from '../../backend/use-ledger.ts'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { useFileAction } from '../../shared/commands/actions.ts'
import { SearchBox } from '../../shared/search-box.tsx'
import { EmptyState } from '../../ui/content/notice.tsx'
import { Button, IconButton } from '../../ui/controls/button.tsx'
import { CheckBox, Choice } from '../../ui/controls/controls.tsx'
import { DropArea } from '../../ui/controls/drop-area.tsx'
import type { PickedFile } from '../../ui/controls/picked-files.ts'
import { pickedFiles } from '../../ui/controls/picked-files.ts'
import { refreshApps } from './app-calls.ts'
import { AppDetails } from './app-details.tsx'
import { AppList, ProcessList } from './app-lists.tsx'
import { InstallOutcomes } from './install-outcomes.tsx'
import { type InstallRequest, install } from './installs.ts'
import './apps.css'

export default function AppsTab({ device }: { device: DeviceSummary }): ReactElement {
  const { t } = useTranslation()
  const app = useRouteParam('app')
  const [view, setView] = useState<'apps' | 'processes'>('apps')
  const [search, setSearch] = useState('')
  const [withSystem, setWithSystem] = useState(false)
  const chooser = useFileAction('apps.install')
  useLedgerChanges('actions', () => void refreshApps())
  // A rollback is asked for in the app's details, which the processes hide, and in a narrow window a search too.
  const isRollbackAsked = useRouteParam('rollback') !== null
  if (isRollbackAsked && (view !== 'apps' || search !== '')) {
    setView('apps')
    setSearch('')
  }
  const isShown = useRef(false)
  useEffect(() => {
    isShown.current = true
    return () => {
      isShown.current = false
    }
  }, [])
  const installAndShow = async (request: InstallRequest): Promise<void> => {
    const installed = await install(device, request)
    // The chosen app is the other tabs' and devices' too, and an open dialog is about the one that was chosen.
    if (installed && isShown.current && !document.querySelector('[role=dialog]'))
      navigate({ app: installed.package }, 'push')
  }
  const start = (files: PickedFile[]): void => void installAndShow({ files, downgrade: false })

  return (
    <DropArea hint={t('apps.dropHint', { device: device.model ?? device.serial })} onDrop={start}>
      <div className="toolbar">
        <Choice<typeof view>
          label={t('apps.view')}
          value={view}
          options={[
            ['apps', t('apps.tab')],
            ['processes', t('apps.processes')],
          ]}
          onChange={setView}
        />
        <SearchBox
          label={t(view === 'apps' ? 'apps.search' : 'apps.searchProcesses')}
          value={search}
          onChange={setSearch}
        />
        {view === 'apps' && (
          <CheckBox isSelected={withSystem} onChange={setWithSystem}>
            {t('apps.withSystem')}
          </CheckBox>
        )}
        <span className="spacer" />
        <IconButton icon={RefreshCw} label={t('common.refresh')} onPress={() => void refreshApps()} />
        <FileTrigger
          ref={chooser}
          acceptedFileTypes={['.apk']}
          allowsMultiple
          onSelect={(files) => files?.length && start(pickedFiles(files))}
        >
          <Button icon={PackagePlus}>{t('apps.install')}</Button>
        </FileTrigger>
      </div>
      {view === 'processes' ? (
        <ProcessList device={device} search={search} />
      ) : (
        <div className="split-view apps" data-has-choice={Boolean(app) && search === ''}>
          <div className="split-list">
            <AppList
              device={device}
              search={search}
              withSystem={withSystem}
              onChosen={() => matchMedia('(width < 760px)').matches && setSearch('')}
            />
          </div>
          <div className="split-details app-details">
            {app ? (
              <AppDetails key={app} device={device} name={app} />
            ) : (
              <EmptyState icon={PackageSearch} title={t('apps.chooseTitle')}>
                {t('apps.choose')}
              </EmptyState>
            )}
          </div>
        </div>
      )}
      <InstallOutcomes device={device} onRetry={(request) => void installAndShow(request)} />
    </DropArea>
  )
}
