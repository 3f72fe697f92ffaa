import type { DeviceSummary, Operation } from '@droiddeck/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { History } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { type Inputs, trpc } from '../../backend/client.ts'
import { useLedgerChanges } from '../../backend/use-ledger.ts'
import { useRouteParam } from '../../routing/route.ts'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { SearchBox } from '../../shared/search-box.tsx'
import { EmptyState } from '../../ui/content/notice.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { CheckBox, Choice } from '../../ui/controls/controls.tsx'
import { OperationTable } from './operation-table.tsx'
import { RunningJobs } from './running-jobs.tsx'
import './activity.css'

const PAGE_ROWS = 200
const WHO = ['everyone', 'agent', 'person'] as const
const OUTCOMES = ['any', 'ok', 'failed', 'refused', 'unknown', 'running', 'waiting'] as const

interface Filters {
  text: string
  who: (typeof WHO)[number]
  outcome: (typeof OUTCOMES)[number]
  withReads: boolean
  onlyDevice: boolean
  onlyApp: boolean
}

// A shell command belongs to no app, and a connection to no device, so neither narrows the list unasked.
const NO_FILTERS: Filters = {
  text: '',
  who: 'everyone',
  outcome: 'any',
  withReads: false,
  onlyDevice: false,
  onlyApp: false,
}

function requestFor(
  filters: Filters,
  device: DeviceSummary | null,
  app: string | null,
): Omit<Inputs['activity']['operations'], 'limit'> {
  const { text, who, outcome, withReads, onlyDevice, onlyApp } = filters
  return {
    // Frida has devices of its own, which its tab offers whichever one is chosen here.
    ...(onlyDevice && device
      ? { device: device.id }
      : { simulated: device?.simulated ?? false, orToolPrefix: 'frida_' }),
    ...(onlyApp && app && { package: app }),
    ...(text.trim() && { text: text.trim() }),
    ...(who !== 'everyone' && { callerKind: who }),
    ...(outcome !== 'any' && { outcomes: [outcome] }),
    // Pinning a note counts as a read, since it never asks, but the note is written for the person.
    ...(!withReads && {
      effects: ['interact', 'change', 'note'] satisfies Operation['effect'][],
      orRefused: true,
      orTool: 'adb_annotate',
    }),
  }
}

export default function ActivityTab({ device }: { device: DeviceSummary | null }): ReactElement {
  const { t } = useTranslation()
  const app = useRouteParam('app')
  const [filters, setFilters] = useState(NO_FILTERS)
  const [beforeId, setBeforeId] = useState<number>()
  const set = (changes: Partial<Filters>): void => {
    setFilters({ ...filters, ...changes })
    setBeforeId(undefined)
  }
  const request = { ...requestFor(filters, device, app), beforeId, limit: PAGE_ROWS + 1 }
  const operations = useQuery(trpc.activity.operations.queryOptions(request, { placeholderData: keepPreviousData }))
  useLedgerChanges('all', () => void operations.refetch())
  const isFiltered = JSON.stringify({ ...filters, withReads: false }) !== JSON.stringify(NO_FILTERS)

  return (
    <>
      <div className="toolbar filters">
        <SearchBox label={t('activity.search')} value={filters.text} onChange={(text) => set({ text })} />
        <Choice
          label={t('activity.caller')}
          value={filters.who}
          options={WHO.map((id) => [id, t(`activity.who.${id}`)] as const)}
          onChange={(who) => set({ who })}
        />
        <Choice
          label={t('activity.outcome')}
          value={filters.outcome}
          options={OUTCOMES.map((id) => [id, t(`operation.outcomes.${id}`)] as const)}
          onChange={(outcome) => set({ outcome })}
        />
        <CheckBox isSelected={filters.withReads} onChange={(withReads) => set({ withReads })}>
          {t('activity.withReads')}
        </CheckBox>
        {device && (
          <CheckBox isSelected={filters.onlyDevice} onChange={(onlyDevice) => set({ onlyDevice })}>
            {t('activity.onlyDevice')}
          </CheckBox>
        )}
        {app && (
          <CheckBox isSelected={filters.onlyApp} onChange={(onlyApp) => set({ onlyApp })}>
            {t('activity.onlyApp', { app })}
          </CheckBox>
        )}
        {beforeId && <Button onPress={() => setBeforeId(undefined)}>{t('activity.newest')}</Button>}
      </div>
      <RunningJobs />
      <Loaded query={operations} failedTitle={t('activity.failed')}>
        {(rows) =>
          rows.length > 0 ? (
            <OperationTable
              key={beforeId}
              operations={rows.slice(0, PAGE_ROWS)}
              footer={
                rows.length > PAGE_ROWS && (
                  <Button onPress={() => setBeforeId(rows[PAGE_ROWS - 1]?.id)}>{t('activity.older')}</Button>
                )
              }
            />
          ) : (
            <EmptyState
              icon={History}
              title={t(isFiltered ? 'activity.noMatch' : 'activity.none')}
              actions={isFiltered && <Button onPress={() => set(NO_FILTERS)}>{t('activity.clearFilters')}</Button>}
            >
              {!isFiltered && t('activity.noneHint')}
            </EmptyState>
          )
        }
      </Loaded>
    </>
  )
}
