import { useQuery } from '@tanstack/react-query'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { client, type Outputs, trpc } from '../../backend/client.ts'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { ShareButton, share } from '../../shared/sharing/share.tsx'
import { formatMoment } from '../../ui/content/format.ts'
import { Choice } from '../../ui/controls/controls.tsx'
import { Findings, ReportFacts } from './report-body.tsx'
import { ReportChanges } from './report-changes.tsx'
import { Verdict } from './verdict.tsx'

export type DeviceHealth = Outputs['health']['devices'][number]
type Listed = NonNullable<DeviceHealth['latest']>

interface DeviceReportsProps {
  device: DeviceHealth
  latest: Listed
}

export function DeviceReports({ device, latest }: DeviceReportsProps): ReactElement {
  const { t } = useTranslation()
  const { deviceKey, serial, simulated } = device
  const { data: all = [latest] } = useQuery(
    trpc.health.reports.queryOptions({ deviceKey, serial, simulated, upTo: latest.id }),
  )
  const [shownId, setShownId] = useState<number | null>(null)
  const [otherId, setOtherId] = useState<number | null>(null)
  const id = shownId ?? latest.id
  const query = useQuery(trpc.health.read.queryOptions({ id }, { staleTime: Infinity }))
  const others = all.filter((one) => one.id !== id)
  const shown = all.find((one) => one.id === id)
  const earlier = others.filter((one) => one.id < id)
  const other =
    others.find((one) => one.id === otherId) ??
    earlier.find((one) => one.id === query.data?.previousId) ??
    earlier.find((one) => one.kind === shown?.kind && one.package === shown.package) ??
    earlier[0] ??
    others.at(-1)
  const optionsOf = (reports: Listed[]): [string, string][] =>
    reports.map((one) => [
      String(one.id),
      [formatMoment(one.time), t(`health.kinds.${one.kind}`), t(`health.verdicts.${one.verdict}`)].join(' · '),
    ])
  return (
    <>
      <div className="actions">
        <Choice
          label={t('health.pastReports')}
          value={String(id)}
          options={optionsOf(all)}
          onChange={(chosen) => setShownId(Number(chosen) === latest.id ? null : Number(chosen))}
        />
        <Verdict verdict={shown?.verdict} />
        <ShareButton onPress={() => void share(client.health.markdown.query({ id }))} />
      </div>
      <Loaded query={query} failedTitle={t('health.failed')}>
        {(report) => (
          <>
            {report.since && <p className="details">{t('health.covers', { since: formatMoment(report.since) })}</p>}
            <Findings report={report} deviceId={device.id} />
            {other && (
              <section>
                <div className="actions">
                  <h3>{t('health.changes')}</h3>
                  <Choice
                    label={t('health.compareWith')}
                    value={String(other.id)}
                    options={optionsOf(others)}
                    onChange={(chosen) => setOtherId(Number(chosen))}
                  />
                </div>
                <ReportChanges ids={[other.id, id]} />
              </section>
            )}
            <ReportFacts report={report} />
            <code className="details">{report.savedTo}</code>
          </>
        )}
      </Loaded>
    </>
  )
}
