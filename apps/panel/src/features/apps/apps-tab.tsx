import type { DeviceSummary } from '@droiddeck/core'
import { PackagePlus, PackageSearch, RefreshCw, X } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { FileTrigger } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { isCancelled, messageOf } from '../../backend/failure.ts'
import type { PickedFile } from '../../backend/staging.ts'
import { useLedgerChanges } from '../../backend/use-ledger.ts'
import { go, usePlace } from '../../frame/place.ts'
import { useFileAction } from '../../ui/actions.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { CheckBox, Choice, SearchBox } from '../../ui/controls.tsx'
import { DropArea, picked } from '../../ui/drop-area.tsx'
import { versionLabel } from '../../ui/format.ts'
import { Banner, EmptyState } from '../../ui/notice.tsx'
import { refreshApps } from './app-calls.ts'
import { AppDetails } from './app-details.tsx'
import { AppList, ProcessList } from './app-lists.tsx'
import { useInstall } from './use-install.ts'
import './apps.css'

function InstallOutcome({ install }: { install: ReturnType<typeof useInstall> }): ReactElement | null {
  const { t } = useTranslation()
  const { error, data, variables } = install
  const dismiss = <IconButton icon={X} label={t('common.dismiss')} onPress={install.reset} />
  if (error && variables && !isCancelled(error)) {
    const mayDowngrade = error.message.includes('VERSION_DOWNGRADE') && !variables.downgrade
    const retry = mayDowngrade && (
      <Button onPress={() => install.mutate({ ...variables, downgrade: true })}>{t('apps.downgrade')}</Button>
    )
    return (
      <Banner
        tone="error"
        actions={
          <>
            {retry}
            {dismiss}
          </>
        }
      >
        {messageOf(error)}
      </Banner>
    )
  }
  if (!data) return null
  return (
    <Banner tone={data.warnings.length > 0 ? 'warning' : 'info'} actions={dismiss}>
      {[t('apps.installed', { name: data.package, version: versionLabel(data) }), ...data.warnings].join(' ')}
    </Banner>
  )
}

export default function AppsTab({ device }: { device: DeviceSummary }): ReactElement {
  const { t } = useTranslation()
  const app = usePlace('app')
  const [view, setView] = useState<'apps' | 'processes'>('apps')
  const [search, setSearch] = useState('')
  const [withSystem, setWithSystem] = useState(false)
  const install = useInstall(device)
  const chooser = useFileAction('apps.install')
  useLedgerChanges('actions', () => void refreshApps())
  const start = (files: PickedFile[]): void =>
    install.mutate({ files, downgrade: false }, { onSuccess: (installed) => go({ app: installed.package }, 'push') })

  return (
    <DropArea hint={t('apps.dropHint', { device: device.model ?? device.serial })} onDrop={start}>
      <div className="toolbar">
        <Choice<typeof view>
          label={t('apps.view')}
          value={view}
          options={[
            ['apps', t('frame.apps')],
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
          onSelect={(files) => files?.length && start(picked(files))}
        >
          <Button icon={PackagePlus}>{t('apps.install')}</Button>
        </FileTrigger>
      </div>
      <InstallOutcome install={install} />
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
    </DropArea>
  )
}
