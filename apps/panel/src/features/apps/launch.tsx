// Launching from outside the Apps tab, where the outcome is shown as a toast.
import type { DeviceSummary } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { t } from 'i18next'
import { Play } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { failureOf } from '../../backend/failure.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { showToast } from '../../ui/overlays/toast.tsx'
import { callApp } from './app-calls.ts'
import { launchText } from './launch-text.ts'

/** Says whether the app now runs. */
export async function launch(device: DeviceSummary, name: string): Promise<boolean> {
  try {
    const result = await callApp(device, { operation: 'launch', package: name })
    showToast(launchText(result), result.crash || result.timedOut || !result.crashWatched ? 'error' : 'info')
    return !result.crash
  } catch (error) {
    if (failureOf(error).code === 'PACKAGE_NOT_FOUND') showToast(t('apps.installFirst', { name }), 'error')
    else showFailure(error)
    return false
  }
}

interface LaunchButtonProps {
  device: DeviceSummary
  app: string
  onLaunched?(): void
}

export function LaunchButton({ device, app, onLaunched }: LaunchButtonProps): ReactElement {
  const { t } = useTranslation()
  const { isPending, mutate } = useMutation({ mutationFn: () => launch(device, app) })
  return (
    <Button
      icon={Play}
      isPending={isPending}
      onPress={() => mutate(undefined, { onSuccess: (isRunning) => isRunning && onLaunched?.() })}
    >
      {t(isPending ? 'apps.launching' : 'apps.launch')}
    </Button>
  )
}
