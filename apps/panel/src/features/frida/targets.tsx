import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import { Play, RefreshCw, SearchX } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client, type Outputs } from '../../backend/client.ts'
import { failureOf } from '../../backend/failure.ts'
import { navigate } from '../../routing/route.ts'
import { FailureBanner } from '../../shared/failures/failure-notice.tsx'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { SearchBox } from '../../shared/search-box.tsx'
import { DataTable, type TableColumn } from '../../ui/content/data-table.tsx'
import { Banner, EmptyState } from '../../ui/content/notice.tsx'
import { Revealed } from '../../ui/content/revealed.tsx'
import { Button, IconButton } from '../../ui/controls/button.tsx'
import { Choice } from '../../ui/controls/controls.tsx'
import { PAGE_ROWS, Pager } from './pager.tsx'
import { SpawnDialog } from './spawn-dialog.tsx'

type Target = Outputs['frida']['enumerate']['items'][number]

const KINDS = ['applications', 'processes'] as const

interface TargetsProps {
  alias: string
  hasApps: boolean
  mayOpen: boolean
  mayKill: boolean
}

export function Targets({ alias: device, hasApps, mayOpen, mayKill }: TargetsProps): ReactElement {
  const { t } = useTranslation()
  const [wish, setWish] = useState({ kind: KINDS[hasApps ? 0 : 1] as (typeof KINDS)[number], query: '', offset: 0 })
  /** An empty one is for the person to fill in. */
  const [spawning, setSpawning] = useState<string | null>(null)
  const page = useQuery({
    queryKey: ['frida', 'targets', device, wish],
    queryFn: ({ signal }) => client.frida.enumerate.mutate({ device, ...wish, limit: PAGE_ROWS }, { signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
  const attach = useMutation({
    mutationFn: (target: number) => client.frida.attach.mutate({ device, target }),
    onSuccess: ({ sessionId }) => navigate({ session: sessionId }, 'push'),
    onError: () => void page.refetch(),
  })
  const actions = ({ pid, identifier, allowed }: Target): ReactElement =>
    allowed ? (
      <>
        {pid !== null && (
          <Button variant="quiet" isDisabled={!mayOpen || attach.isPending} onPress={() => attach.mutate(pid)}>
            {t(attach.isPending && attach.variables === pid ? 'frida.attaching' : 'frida.attach')}
          </Button>
        )}
        {identifier && (mayKill || pid === null) && (
          <Button variant="quiet" isDisabled={!mayOpen} onPress={() => setSpawning(identifier)}>
            {t('frida.spawn')}
          </Button>
        )}
      </>
    ) : (
      <span className="badge muted">{t('frida.notAllowed')}</span>
    )
  const name = ({ name, identifier }: Target): ReactElement => (
    <>
      <Revealed text={name} /> <span className="details">{identifier !== name && identifier}</span>
    </>
  )
  const columns: TableColumn<Target>[] = [
    { id: 'name', label: t('frida.name'), kind: 'main', cell: name },
    { id: 'pid', label: 'PID', kind: 'number', cell: ({ pid }) => pid },
    { id: 'actions', label: t('common.actions'), kind: 'actions', cell: actions },
  ]
  return (
    <>
      <div className="actions">
        <Choice
          label={t('frida.list')}
          value={wish.kind}
          options={KINDS.map((kind) => [kind, t(`frida.${kind}`)])}
          onChange={(kind) => setWish({ ...wish, kind, offset: 0 })}
        />
        <SearchBox
          label={t('frida.search')}
          value={wish.query}
          onChange={(query) => setWish({ ...wish, query, offset: 0 })}
        />
        <IconButton icon={RefreshCw} label={t('common.refresh')} onPress={() => void page.refetch()} />
        <span className="spacer" />
        <Button icon={Play} isDisabled={!mayOpen} onPress={() => setSpawning('')}>
          {t('frida.spawnOther')}
        </Button>
      </div>
      {failureOf(attach.error).code === 'PROCESS_NOT_RUNNING' ? (
        <Banner tone="warning">{t('frida.targetEnded')}</Banner>
      ) : (
        <FailureBanner error={attach.error} />
      )}
      <Loaded query={page} failedTitle={t('frida.listFailed')}>
        {({ items, offset, total }) =>
          total === 0 ? (
            <EmptyState icon={SearchX} title={t('frida.noTargets')}>
              {t(wish.query ? 'common.noMatchHint' : 'frida.noTargetsHint')}
            </EmptyState>
          ) : (
            <>
              <DataTable
                label={t(`frida.${wish.kind}`)}
                columns={columns}
                items={items}
                keyOf={({ pid, identifier }) => `${pid} ${identifier}`}
              />
              <Pager offset={offset} total={total} onMove={(offset) => setWish({ ...wish, offset })} />
            </>
          )
        }
      </Loaded>
      {spawning !== null && <SpawnDialog alias={device} app={spawning} onClose={() => setSpawning(null)} />}
    </>
  )
}
