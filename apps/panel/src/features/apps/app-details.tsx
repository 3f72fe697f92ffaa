import { PACKAGE_NAME } from '@droiddeck/android'
import type { DeviceSummary } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { failureOf } from '../../backend/failure.ts'
import { navigate } from '../../routing/route.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { Loaded } from '../../shared/failures/query-state.tsx'
import { versionLabel } from '../../shared/version-label.ts'
import { Facts } from '../../ui/content/facts.tsx'
import { Banner } from '../../ui/content/notice.tsx'
import { BackButton } from '../../ui/controls/back-button.tsx'
import { CheckBox } from '../../ui/controls/controls.tsx'
import { AppActions } from './app-actions.tsx'
import { type AppResult, callApp, refreshApps, useAppQuery } from './app-calls.ts'
import { BuildHistory } from './build-history.tsx'

interface InfoProps {
  device: DeviceSummary
  info: AppResult<'info'>
}

const shortPermission = (name: string): string => name.replace(/^android\.permission\./, '')

function AppFacts({ info }: Pick<InfoProps, 'info'>): ReactElement {
  const { t } = useTranslation()
  const running = info.processes.map(({ name, pid }) => `${name} (${pid})`).join(', ')
  const facts = [
    ['version', versionLabel(info)],
    ['running', running || t('apps.notRunning')],
    ['sdk', t('apps.sdkRange', { min: info.minSdk ?? '?', target: info.targetSdk ?? '?' })],
    ['updated', info.lastUpdateTime],
    ['firstInstalled', info.firstInstallTime],
    ['installer', info.installer],
    ['splits', info.splits.length > 1 && info.splits.join(', ')],
    ['path', info.codePath],
    ['user', info.user !== null && String(info.user)],
  ] as const
  return <Facts layout="column" facts={facts.map(([id, value]) => [t(`apps.facts.${id}`), value])} />
}

function Permissions({ device, info }: InfoProps): ReactElement {
  const { t } = useTranslation()
  /** Shown until the device has been read again. */
  const [wanted, setWanted] = useState<{ name: string; granted: boolean } | null>(null)
  const change = useMutation({
    mutationFn: ({ name, granted }: { name: string; granted: boolean }) =>
      callApp(device, {
        operation: granted ? 'grant' : 'revoke',
        package: info.package,
        permission: name,
        user: info.user ?? undefined,
      }),
    onError: showFailure,
    onSettled: (_data, _error, asked) => refreshApps().then(() => setWanted((now) => (now === asked ? null : now))),
  })
  const ask = (state: { name: string; granted: boolean }): void => {
    setWanted(state)
    change.mutate(state)
  }
  const { runtime = [], fixed = [] } = Object.groupBy(info.permissions, ({ runtime }) =>
    runtime ? 'runtime' : 'fixed',
  )
  return (
    <section>
      <h3>{t('apps.permissions')}</h3>
      <p className="details">{t(runtime.length > 0 ? 'apps.revokeStops' : 'apps.noRuntimePermissions')}</p>
      <div className="permissions">
        {runtime.map(({ name, granted }) => (
          <CheckBox
            key={name}
            isSelected={wanted?.name === name ? wanted.granted : granted}
            onChange={(granted) => ask({ name, granted })}
          >
            {shortPermission(name)}
          </CheckBox>
        ))}
      </div>
      {fixed.length > 0 && (
        <details>
          <summary>{t('apps.fixedPermissions', { count: fixed.length })}</summary>
          <ul className="permissions">
            {fixed.map(({ name, granted }) => (
              <li key={name}>
                {shortPermission(name)} {!granted && <span className="details">{t('apps.notGranted')}</span>}
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  )
}

export function AppDetails({ device, name }: { device: DeviceSummary; name: string }): ReactElement {
  const { t } = useTranslation()
  const query = useAppQuery(device, { operation: 'info', package: name })
  const info = query.error ? undefined : query.data
  // An app that is gone may still have builds to bring back.
  const isMissing = ['PACKAGE_NOT_FOUND', 'ARGS_INVALID'].includes(failureOf(query.error).code ?? '')
  const builds = PACKAGE_NAME.test(name) && <BuildHistory device={device} name={name} isInstalled={!isMissing} />
  return (
    <>
      <BackButton label={t('apps.tab')} onPress={() => navigate({ app: null }, 'push')} />
      <header className="actions">
        <h2>{name}</h2>
        {info?.debuggable && <span className="badge">{t('apps.debuggable')}</span>}
        {info?.system && <span className="badge muted">{t('apps.system')}</span>}
      </header>
      {isMissing ? (
        <>
          <Banner tone="info">{t('apps.notInstalled')}</Banner>
          {builds}
        </>
      ) : (
        <Loaded query={query} failedTitle={t('apps.infoFailed')}>
          {(info) => (
            <>
              <AppActions device={device} info={info} />
              <AppFacts info={info} />
              {builds}
              <Permissions device={device} info={info} />
            </>
          )}
        </Loaded>
      )}
    </>
  )
}
