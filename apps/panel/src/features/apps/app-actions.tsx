import type { DeviceSummary } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { Eraser, Play, Square, Trash2 } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { navigate } from '../../routing/route.ts'
import { FailureBanner, showFailure } from '../../shared/failures/failure-notice.tsx'
import { FormDialog } from '../../shared/form-dialog.tsx'
import { Banner } from '../../ui/content/notice.tsx'
import { Button } from '../../ui/controls/button.tsx'
import { showToast } from '../../ui/overlays/toast.tsx'
import { type AppResult, callApp } from './app-calls.ts'
import { launchText } from './launch-text.ts'

function LaunchOutcome({ launch }: { launch: AppResult<'launch'> }): ReactElement {
  const { t } = useTranslation()
  const { crash, timedOut, crashWatched } = launch
  if (crash) {
    const show = (): void => navigate({ tab: 'logcat', query: null, after: null, line: crash.cursor }, 'push')
    return (
      <Banner tone="error" actions={<Button onPress={show}>{t('apps.showInLog')}</Button>}>
        {launchText(launch)}
      </Banner>
    )
  }
  return <Banner tone={timedOut || !crashWatched ? 'warning' : 'info'}>{launchText(launch)}</Banner>
}

export function AppActions({ device, info }: { device: DeviceSummary; info: AppResult<'info'> }): ReactElement {
  const { t } = useTranslation()
  const name = info.package
  /** The user is the one whose app was shown at the press, though another may have come to the front since. */
  const [asking, setAsking] = useState<{ operation: 'clear' | 'uninstall'; user: number | null } | null>(null)
  const launch = useMutation({ mutationFn: () => callApp(device, { operation: 'launch', package: name }) })
  const stop = useMutation({
    mutationFn: () => callApp(device, { operation: 'stop', package: name }),
    onMutate: launch.reset,
    onSuccess: () => showToast(t('apps.done.stop', { name })),
    onError: showFailure,
  })
  return (
    <>
      <div className="actions">
        <Button icon={Play} variant="primary" isPending={launch.isPending} onPress={() => launch.mutate()}>
          {t(launch.isPending ? 'apps.launching' : 'apps.launch')}
        </Button>
        <Button icon={Square} isPending={stop.isPending} onPress={() => stop.mutate()}>
          {t('apps.stop')}
        </Button>
        <Button icon={Eraser} onPress={() => setAsking({ operation: 'clear', user: info.user })}>
          {t('apps.clearData')}
        </Button>
        <Button icon={Trash2} onPress={() => setAsking({ operation: 'uninstall', user: info.user })}>
          {t('apps.uninstall')}
        </Button>
      </div>
      <FailureBanner error={launch.error} />
      {launch.data && <LaunchOutcome launch={launch.data} />}
      {asking && (
        <FormDialog
          isDestructive
          title={t(`apps.confirm.${asking.operation}.title`, { name })}
          submitLabel={t(`apps.confirm.${asking.operation}.submit`)}
          onClose={() => setAsking(null)}
          onSubmit={async (_, signal) => {
            const done = await callApp(
              device,
              { operation: asking.operation, package: name, user: asking.user ?? undefined },
              signal,
            )
            showToast(t(`apps.done.${done.operation}`, { name: done.package }))
            launch.reset()
            setAsking(null)
          }}
        >
          <p>{t(`apps.confirm.${asking.operation}.loss`, { name, device: device.model ?? device.serial })}</p>
        </FormDialog>
      )}
    </>
  )
}
