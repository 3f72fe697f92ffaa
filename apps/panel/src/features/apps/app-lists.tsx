import type { DeviceSummary } from '@droiddeck/core'
import { SearchX } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { DataTable } from '../../ui/content/data-table.tsx'
import { EmptyState } from '../../ui/content/notice.tsx'
import { Revealed } from '../../ui/content/revealed.tsx'
import { useAppQuery } from './app-calls.ts'

interface ListProps {
  device: DeviceSummary
  search: string
}

const matches = (text: string, search: string): boolean => text.toLowerCase().includes(search.trim().toLowerCase())

export function AppList({
  device,
  search,
  withSystem,
  onChosen,
}: ListProps & { withSystem: boolean; onChosen(): void }): ReactElement {
  const { t } = useTranslation()
  const current = useRouteParam('app')
  return (
    <Loaded query={useAppQuery(device, { operation: 'list' })} failedTitle={t('apps.listFailed')}>
      {({ packages }) => {
        // A search looks through all of them.
        const shown = packages.filter(
          (app) => matches(app.package, search) && (withSystem || search.trim() || !app.system),
        )
        if (shown.length === 0) {
          return (
            <EmptyState icon={SearchX} title={t(search ? 'apps.noMatch' : 'apps.noneInstalled')}>
              {t(search ? 'common.noMatchHint' : 'apps.installHint')}
            </EmptyState>
          )
        }
        return (
          <DataTable
            label={t('apps.tab')}
            items={shown}
            keyOf={(app) => app.package}
            currentKey={current}
            onOpen={(app) => {
              navigate({ app: app.package }, 'push')
              onChosen()
            }}
            columns={[
              {
                id: 'package',
                label: t('apps.package'),
                kind: 'main',
                sortBy: (app) => app.package,
                cell: (app) => (
                  <>
                    {app.package} {app.system && <span className="badge muted">{t('apps.system')}</span>}
                  </>
                ),
              },
              { id: 'version', label: t('apps.versionCode'), kind: 'number', cell: (app) => app.versionCode },
            ]}
          />
        )
      }}
    </Loaded>
  )
}

export function ProcessList({ device, search }: ListProps): ReactElement {
  const { t } = useTranslation()
  return (
    <Loaded query={useAppQuery(device, { operation: 'processes' })} failedTitle={t('apps.processesFailed')}>
      {({ processes }) => {
        const shown = processes.filter(({ name, pid }) => matches(`${name} ${pid}`, search))
        if (shown.length === 0)
          return (
            <EmptyState icon={SearchX} title={t('apps.noProcess')}>
              {t('common.noMatchHint')}
            </EmptyState>
          )
        return (
          <DataTable
            label={t('apps.processes')}
            items={shown}
            keyOf={({ pid }) => pid}
            onOpen={({ pid }) => navigate({ tab: 'logcat', app: null, query: `pid:${pid}` }, 'push')}
            footer={<span className="details">{t('apps.processHint')}</span>}
            columns={[
              { id: 'pid', label: 'PID', kind: 'number', sortBy: ({ pid }) => pid, cell: ({ pid }) => pid },
              { id: 'uid', label: 'UID', kind: 'number', sortBy: ({ uid }) => uid ?? -1, cell: ({ uid }) => uid },
              {
                id: 'name',
                label: t('files.name'),
                kind: 'main',
                sortBy: ({ name }) => name,
                cell: ({ name }) => <Revealed text={name} />,
              },
            ]}
          />
        )
      }}
    </Loaded>
  )
}
