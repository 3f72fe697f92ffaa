import type { DeviceSummary } from '@droiddeck/core'
import { useQuery } from '@tanstack/react-query'
import { Archive, FileText, HeartPulse, ShieldCheck } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client, trpc } from '../../backend/client.ts'
import { labelOf } from '../../i18n/backend-words.ts'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { useAction } from '../../shared/commands/actions.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { SimulatedBadge } from '../../shared/simulated-badge.tsx'
import { formatMoment } from '../../ui/content/format.ts'
import { EmptyState } from '../../ui/content/notice.tsx'
import { BackButton } from '../../ui/controls/back-button.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { type DeviceHealth, DeviceReports } from './device-reports.tsx'
import { Verdict } from './verdict.tsx'
import './health.css'

/** Patrols are mostly run by other processes. */
const POLL_MS = 3000
const ALL_DEVICES = 'all'

const keyOf = ({ id, deviceKey, serial }: DeviceHealth): string => id ?? `gone:${deviceKey ?? serial}`

export default function HealthTab({ device: current }: { device: DeviceSummary | null }): ReactElement {
  const { t } = useTranslation()
  const app = useRouteParam('app')
  const chosen = useRouteParam('health')
  const query = useQuery(trpc.health.devices.queryOptions(undefined, { refetchInterval: POLL_MS }))
  const [busy, setBusy] = useState<readonly string[]>([])
  /** By device, the report that was last asked for here. Whatever was chosen before it is forgotten. */
  const [askedIds, setAskedIds] = useState<Record<string, number>>({})
  const devices = query.data?.filter(({ simulated, id, latest }) => !simulated || id === current?.id || latest) ?? []
  const shown =
    devices.find((one) => keyOf(one) === chosen) ?? devices.find(({ id }) => id === current?.id) ?? devices[0]

  const whileBusy = async <Result,>(key: string, work: () => Promise<Result>): Promise<Result | undefined> => {
    setBusy((keys) => [...keys, key])
    const result = await work().catch((error: unknown) => void showFailure(error))
    await query.refetch()
    setBusy((keys) => keys.filter((other) => other !== key))
    return result
  }
  const run = async (device: DeviceHealth, kind: 'patrol' | 'report'): Promise<number | undefined> => {
    const serial = device.serial ?? undefined
    const { patrol, report } = client.health
    const id = await whileBusy(keyOf(device), async () => {
      const saved = await (kind === 'patrol'
        ? patrol.mutate({ serial, package: app ?? undefined })
        : report.mutate({ serial }))
      return saved.id
    })
    if (id !== undefined) setAskedIds((ids) => ({ ...ids, [keyOf(device)]: id }))
    return id
  }
  const own = devices.find(({ id }) => id === current?.id)
  useAction('health.patrol', () => void (own && run(own, 'patrol')), own !== undefined)
  const isDemo = current?.simulated ?? false
  const patrolled = devices.filter(({ state, simulated }) => state !== 'disconnected' && simulated === isDemo)
  const patrolAll = async (): Promise<void> => {
    const ids = await Promise.all(patrolled.map((one) => run(one, 'patrol')))
    if (!isDemo)
      await client.health.finishPatrol.mutate({ reportIds: ids.filter((id) => id !== undefined), package: app })
  }
  const retire = (device: DeviceHealth): void =>
    void whileBusy(keyOf(device), () => client.health.retire.mutate({ serial: device.serial ?? '' }))
  const row = (device: DeviceHealth): ReactElement => {
    const { model, serial, standing, simulated, state, isMissing } = device
    return (
      <li key={keyOf(device)}>
        <button
          type="button"
          aria-current={device === shown}
          onClick={() => navigate({ health: keyOf(device) }, 'push')}
        >
          <strong>
            {model ?? serial ?? t('health.noDevice')} {simulated && <SimulatedBadge />}
          </strong>
          {busy.includes(keyOf(device)) ? (
            <span className="details">{t('health.checking')}</span>
          ) : (
            <Verdict verdict={isMissing ? 'attention' : standing?.verdict} />
          )}
          <span className="details">
            {[
              model && serial,
              isMissing ? t('health.missing') : state !== 'device' && labelOf('devices.state', state),
              standing && formatMoment(standing.time),
              standing?.issues && t('health.issueCount', { count: standing.issues }),
            ]
              .filter(Boolean)
              .join(' · ')}
          </span>
        </button>
      </li>
    )
  }
  const isBusy = shown !== undefined && busy.includes(keyOf(shown))
  return (
    <div className="split-view health" data-has-choice={chosen !== null}>
      <div className="split-list">
        <div className="toolbar">
          <Button
            icon={ShieldCheck}
            isDisabled={!(patrolled[0] || devices.some(({ isMissing }) => isMissing)) || busy.length > 0}
            onPress={() => void whileBusy(ALL_DEVICES, patrolAll)}
          >
            {t('health.patrolAll')}
          </Button>
          <span className="details">{app ? t('health.withApp', { app }) : t('health.withoutApp')}</span>
        </div>
        <Loaded query={query} failedTitle={t('health.failed')}>
          {() =>
            devices[0] ? (
              <ul className="choice-list" aria-label={t('health.devices')}>
                {devices.map(row)}
              </ul>
            ) : (
              <EmptyState icon={HeartPulse} title={t('health.noDevice')}>
                {t('health.noDeviceHint')}
              </EmptyState>
            )
          }
        </Loaded>
      </div>
      {shown && (
        <div className="split-details health-details">
          <BackButton label={t('health.devices')} onPress={() => navigate({ health: null })} />
          <header className="actions">
            <h2>{shown.model ?? shown.serial ?? t('health.noDevice')}</h2>
            {shown.model && <span className="details">{shown.serial}</span>}
            <span className="spacer" />
            {shown.isMissing && (
              <Button icon={Archive} isDisabled={isBusy} onPress={() => retire(shown)}>
                {t('health.retire')}
              </Button>
            )}
            <Button variant="primary" icon={ShieldCheck} isPending={isBusy} onPress={() => void run(shown, 'patrol')}>
              {t(isBusy ? 'health.checking' : 'health.patrolNow')}
            </Button>
            <Button
              icon={FileText}
              isDisabled={isBusy || shown.state !== 'device'}
              onPress={() => void run(shown, 'report')}
            >
              {t('health.reportNow')}
            </Button>
          </header>
          {shown.isMissing && <p className="details">{t('health.missingHint')}</p>}
          {shown.latest ? (
            <DeviceReports key={`${keyOf(shown)} ${askedIds[keyOf(shown)]}`} device={shown} latest={shown.latest} />
          ) : (
            <EmptyState icon={HeartPulse} title={t('health.noReport')}>
              {t('health.noReportHint')}
            </EmptyState>
          )}
        </div>
      )}
    </div>
  )
}
