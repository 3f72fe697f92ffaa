import { formatBytes, showInvisible } from '@droiddeck/android'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import type { Outputs } from '../../backend/client.ts'
import { labelOf, messageText } from '../../i18n/backend-words.ts'
import { navigate } from '../../routing/route.ts'
import { UNITS } from '../../shared/profile-charts/tracks.ts'
import { Facts } from '../../ui/content/facts.tsx'
import { formatCount, formatMoment } from '../../ui/content/format.ts'
import { Button } from '../../ui/controls/button.tsx'
import { formatSpan } from '../../ui/time-axis/time-axis.ts'
import { findingText } from './finding-text.ts'

type Report = Outputs['health']['read']

const size = (kb: number | null | undefined): string => (typeof kb === 'number' ? formatBytes(kb * 1024) : '–')

/** `deviceId` is null for a device that is gone, whose crashes cannot be opened from here. */
export function Findings({ report, deviceId }: { report: Report; deviceId: string | null }): ReactElement {
  const { t } = useTranslation()
  const { findings, skipped } = report
  return (
    <>
      {findings.length === 0 && <p>{t('health.nothingFound')}</p>}
      <ul className="findings" aria-label={t('health.issues')}>
        {findings.map((finding) => (
          <li key={`${finding.section} ${finding.key}`}>
            <b>{t(`health.sections.${finding.section}`)}</b>
            <span>{findingText(finding, t)}</span>
            {deviceId && finding.crash && (
              <Button
                variant="quiet"
                onPress={() =>
                  navigate(
                    { tab: 'crashes', device: deviceId, app: null, file: null, issue: finding.key, crash: null },
                    'push',
                  )
                }
              >
                {t('crashes.show')}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {skipped.map((line) => (
        <p key={String(line)} className="details">
          {t('health.skipped', { what: messageText(line) })}
        </p>
      ))}
    </>
  )
}

export function ReportFacts({ report }: { report: Report }): ReactElement {
  const { t } = useTranslation()
  const { device, storage, battery, dialog, crash, reboots, perf, processes, logcat } = report
  const joined = (...parts: (string | null | false | undefined)[]): string => parts.filter(Boolean).join(' · ')
  const facts = {
    device: device && joined(device.model, `Android ${device.androidVersion}`),
    uptime: device && formatSpan(device.uptimeMs),
    memory: device && t('health.free', { free: size(device.memoryAvailableKb), total: size(device.memoryTotalKb) }),
    storage: storage && t('health.free', { free: size(storage.availableKb), total: size(storage.totalKb) }),
    battery:
      battery?.present &&
      joined(
        `${battery.levelPercent}%`,
        battery.status && labelOf('health.battery', battery.status),
        `${battery.temperatureC} °C`,
      ),
    thermalStatus: battery?.thermalStatus && labelOf('health.thermal', battery.thermalStatus),
    crashes:
      crash &&
      joined(String(crash.count), crash.bootMarkers > 0 && t('health.bootMarkers', { count: crash.bootMarkers })),
    kills: crash?.exitTotal ? formatCount(crash.exitTotal) : null,
    reboots:
      reboots &&
      (joined(
        ...reboots.map(({ time, reason }) => `${time ? formatMoment(time) : ''} ${messageText(reason ?? '?')}`.trim()),
      ) ||
        '0'),
    focus: dialog?.focus,
    pss: perf && joined(size(perf.snapshot.meminfo?.totalPssKb), perf.snapshot.package, perf.snapshot.app.versionName),
  }
  return (
    <>
      <Facts
        layout="row"
        facts={(Object.keys(facts) as (keyof typeof facts)[]).map((fact) => [t(`health.facts.${fact}`), facts[fact]])}
      />
      {perf?.memoryTrend?.steadyGrowth && (
        <p>
          {t('profiler.growth', {
            slope: UNITS.perMinute(perf.memoryTrend.slopeKbPerMinute),
            span: formatSpan(perf.memoryTrend.spanMs),
          })}
        </p>
      )}
      {perf?.comparison?.notes.map((note) => (
        <p key={String(note)} className="details">
          {messageText(note)}
        </p>
      ))}
      {logcat && (
        <section>
          <h3>{t('health.warnings', { count: logcat.total })}</h3>
          {logcat.gaps[0] && <p className="details">{messageText(logcat.gaps[0].message)}</p>}
          <table>
            <tbody>
              {logcat.byTag.map(({ tag, count, example }) => (
                <tr key={tag}>
                  <td className="amount">{formatCount(count)}</td>
                  <th scope="row">{showInvisible(tag)}</th>
                  <td className="details">{showInvisible(example)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
      {processes && (
        <section>
          <h3>{t('health.largest')}</h3>
          <table>
            <tbody>
              {processes.largest.map(({ pid, name, rssKb }) => (
                <tr key={pid}>
                  <td className="amount">{size(rssKb)}</td>
                  <th scope="row">{showInvisible(name)}</th>
                  <td className="details">{pid}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
    </>
  )
}
