import { showInvisible } from '@droiddeck/android'
import type { DeviceSummary, InstallMessageId } from '@droiddeck/core'
import { X } from 'lucide-react'
import { type ReactElement, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { failureOf, messageOf } from '../../backend/failure.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { versionLabel } from '../../shared/version-label.ts'
import { Banner } from '../../ui/content/notice.tsx'
import { Button, IconButton } from '../../ui/controls/button.tsx'
import { useAppQuery, useBuilds } from './app-calls.ts'
import { type Installed, type InstallRequest, installOutcomes } from './installs.ts'

const REFUSED_AS_DOWNGRADE: InstallMessageId = 'installs.refusedAsDowngrade'

interface SuccessProps {
  device: DeviceSummary
  installed: Installed
  onDismiss(): void
}

/** The banner goes by itself once the app is uninstalled or has another build. */
function Success({ device, installed, onDismiss }: SuccessProps): ReactElement {
  const { t } = useTranslation()
  const { package: name, build, warnings } = installed
  const info = useAppQuery(device, { operation: 'info', package: name })
  const history = useBuilds(device, name)
  const isUninstalled = !info.isFetching && failureOf(info.error).code === 'PACKAGE_NOT_FOUND'
  const known = history.isSuccess && !history.isFetching ? history.data.builds.find(({ id }) => id === build) : null
  const isOutdated = isUninstalled || known?.current === false
  useEffect(() => {
    if (isOutdated) onDismiss()
  }, [isOutdated, onDismiss])
  return (
    <Banner
      tone={warnings.length > 0 ? 'warning' : 'info'}
      actions={<IconButton icon={X} label={t('common.dismiss')} onPress={onDismiss} />}
    >
      {[t('apps.installed', { name, version: versionLabel(installed) }), ...warnings.map(messageText)].join(' ')}
    </Banner>
  )
}

interface FailureProps {
  request: InstallRequest
  error: unknown
  onRetry(request: InstallRequest): void
  onDismiss(): void
}

function Failure({ request, error, onRetry, onDismiss }: FailureProps): ReactElement {
  const { t } = useTranslation()
  const { message } = failureOf(error)
  const mayDowngrade = typeof message !== 'string' && message.id === REFUSED_AS_DOWNGRADE && !request.downgrade
  const reason = mayDowngrade ? t('apps.deviceHasNewer') : messageOf(error)
  const name = showInvisible(request.files[0]?.name ?? '')
  const retry = (): void => {
    onDismiss()
    onRetry({ ...request, downgrade: true })
  }
  return (
    <Banner
      tone="error"
      actions={
        <>
          {mayDowngrade && <Button onPress={retry}>{t('apps.downgrade')}</Button>}
          <IconButton icon={X} label={t('common.dismiss')} onPress={onDismiss} />
        </>
      }
    >
      {reason.includes(name) ? reason : t('apps.installFailed', { name, reason })}
    </Banner>
  )
}

export function InstallOutcomes({
  device,
  onRetry,
}: Pick<FailureProps, 'onRetry'> & { device: DeviceSummary }): ReactElement {
  return (
    <div className="outcomes">
      {installOutcomes.use(device.id).map(({ key, request, installed, error }) => {
        const dismiss = (): void => installOutcomes.dismiss(key)
        return installed ? (
          <Success key={key} device={device} installed={installed} onDismiss={dismiss} />
        ) : (
          <Failure key={key} request={request} error={error} onRetry={onRetry} onDismiss={dismiss} />
        )
      })}
    </div>
  )
}
