import { CircleDot } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { navigate } from '../../routing/route.ts'
import { DataTable, type TableColumn } from '../../ui/content/data-table.tsx'
import { formatMoment } from '../../ui/content/format.ts'
import { EmptyState } from '../../ui/content/notice.tsx'
import { formatSpan } from '../../ui/time-axis/time-axis.ts'
import { nameOf, type Recording } from './recordings.ts'

export function StateBadge({ state }: Pick<Recording, 'state'>): ReactElement | null {
  const { t } = useTranslation()
  return state === 'ended' ? null : <span className="badge red">{t(`profiler.states.${state}`)}</span>
}

export function RecordingList({ recordings }: { recordings: readonly Recording[] }): ReactElement {
  const { t } = useTranslation()
  if (recordings.length === 0) {
    return (
      <EmptyState icon={CircleDot} title={t('profiler.noRecordings')}>
        {t('profiler.noRecordingsHint')}
      </EmptyState>
    )
  }
  const columns: TableColumn<Recording>[] = [
    {
      id: 'name',
      label: t('profiler.name'),
      kind: 'main',
      sortBy: nameOf,
      cell: (one) => (
        <>
          {nameOf(one)} <StateBadge state={one.state} />
        </>
      ),
    },
    { id: 'app', label: t('profiler.app'), kind: 'wide', cell: (one) => `${one.package} ${one.versionName ?? ''}` },
    { id: 'device', label: t('profiler.device'), kind: 'wide', cell: ({ serial }) => serial },
    {
      id: 'when',
      label: t('profiler.when'),
      kind: 'wide',
      cell: ({ createdAt }) => formatMoment(createdAt),
      sortBy: ({ createdAt }) => createdAt,
    },
    {
      id: 'length',
      label: t('profiler.length'),
      kind: 'number',
      cell: (one) => formatSpan(one.endedAt - one.startedAt),
    },
  ]
  return (
    <DataTable
      label={t('profiler.views.recordings')}
      columns={columns}
      items={recordings}
      keyOf={({ id }) => id}
      onOpen={({ id }) => navigate({ recording: id, overlay: null }, 'push')}
    />
  )
}
