import type { DeviceSummary } from '@droiddeck/core'
import { useQuery } from '@tanstack/react-query'
import { FileText, HeartPulse, ShieldCheck } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client, trpc } from '../../backend/client.ts'
import { go, usePlace } from '../../frame/place.ts'
import { labelOf } from '../../i18n/backend-words.ts'
import { useAction } from '../../ui/actions.ts'
import { BackButton } from '../../ui/back-button.tsx'
import { Button } from '../../ui/button.tsx'
import { formatMoment } from '../../ui/format.ts'
import { EmptyState } from '../../ui/notice.tsx'
import { Loaded } from '../../ui/query-state.tsx'
import { SimulatedBadge } from '../../ui/simulated-badge.tsx'
import { showFailure } from '../../ui/toast.tsx'
import { type DeviceHealth, DeviceReports } from './device-reports.tsx'
import { Verdict } from './verdict.tsx'
import './health.css'

/** Patrols are mostly run by other processes. */
const POLL_MS = 3000

const keyOf = ({ id, deviceKey, serial }: DeviceHealth): string => id ?? `gone:${deviceKey ?? serial}`

export default function HealthTab({ device: current }: { device: DeviceSummary | null }): ReactElement {
  const { t } = useTranslation()
  const [app, chosen] = [usePlace('app'), usePlace('health')]
  const query = useQuery(trpc.health.devices.queryOptions(undefined, { refetchInterval: POLL_MS }))
  const [busy, setBusy] = useState<readonly string[]>([])
  const devices = query.data?.filter(({ simulated, id, latest }) => !simulated || id === current?.id || latest) ?? []
  const shown =
    devices.find((one) => keyOf(one) === chosen) ?? devices.find(({ id }) => id === current?.id) ?? devices[0]

  const run = async (device: DeviceHealth, kind: 'patrol' | 'report'): Promise<void> => {
    const [key, serial] = [keyOf(device), device.serial ?? undefined]
    setBusy((keys) => [...keys, key])
    const { patrol, report } = client.health
    await (kind === 'patrol' ? patrol.mutate({ serial, package: app ?? undefined }) : report.mutate({ serial })).catch(
      showFailure,
    )
    await query.refetch()
    setBusy((keys) => keys.filter((other) => other !== key))
  }
  const own = devices.find(({ id }) => id === current?.id)
  useAction('health.patrol', () => void (own && run(own, 'patrol')), own !== undefined)
  const patrolled = devices.filter((one) => one.id !== null && one.simulated === (current?.simulated ?? false))
  const row = (device: DeviceHealth): ReactElement => {
    const { model, serial, standing, simulated, state } = device
    return (
      <li key={keyOf(device)}>
        <button type="button" aria-current={device === shown} onClick={() => go({ health: keyOf(device) }, 'push')}>
          <strong>
            {model ?? serial ?? t('health.noDevice')} {simulated && <SimulatedBadge />}
          </strong>
          {busy.includes(keyOf(device)) ? (
            <span className="details">{t('health.checking')}</span>
          ) : (
            <Verdict verdict={standing?.verdict} />
          )}
          <span className="details">
            {[
              model && serial,
              state && state !== 'device' && labelOf('devices.state', state),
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
            isDisabled={!patrolled[0] || busy.length > 0}
            onPress={() => void Promise.all(patrolled.map((one) => run(one, 'patrol')))}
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
          <BackButton label={t('health.devices')} onPress={() => go({ health: null })} />
          <header className="actions">
            <h2>{shown.model ?? shown.serial ?? t('health.noDevice')}</h2>
            {shown.model && <span className="details">{shown.serial}</span>}
            <span className="spacer" />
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
          {shown.latest ? (
            <DeviceReports key={keyOf(shown)} device={shown} latest={shown.latest} />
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
