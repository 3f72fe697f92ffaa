import type { DeviceSummary } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { Layers, Unplug, X } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { messageText } from '../../i18n/backend-words.ts'
import { useRouteParam } from '../../routing/route.ts'
import { requestAction } from '../../shared/commands/actions.ts'
import { openDialog } from '../../shared/commands/open-dialog.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { Banner, EmptyState, LoadingState } from '../../ui/content/notice.tsx'
import { Button, IconButton } from '../../ui/controls/button.tsx'
import { deviceName, stateLabel } from './labels.ts'
import { type Devices, selectDevice } from './use-devices.ts'

function WirelessButtons(): ReactElement {
  const { t } = useTranslation()
  return (
    <>
      <Button onPress={() => openDialog({ kind: 'connect' })}>{t('devices.connect')}</Button>
      <Button onPress={() => openDialog({ kind: 'pair' })}>{t('devices.pair')}</Button>
    </>
  )
}

function ReconnectButton({ device: { serial, state } }: { device: DeviceSummary }): ReactElement | null {
  const { t } = useTranslation()
  const reconnect = useMutation(trpc.devices.reconnect.mutationOptions({ onError: showFailure }))
  if (!['offline', 'unresponsive', 'disconnected'].includes(state)) return null
  return (
    <Button isPending={reconnect.isPending} onPress={() => reconnect.mutate({ serial })}>
      {t(reconnect.isPending ? 'devices.reconnecting' : 'devices.reconnect')}
    </Button>
  )
}

function DemoBanner({ devices: { all, servers } }: { devices: Devices }): ReactElement | null {
  const { t } = useTranslation()
  const [isRead, setRead] = useState(false)
  const real = all.find(({ simulated, state }) => !simulated && state !== 'disconnected')
  if (real) {
    return (
      <Banner tone="info" actions={<Button onPress={() => selectDevice(real)}>{t('devices.switchTo')}</Button>}>
        {t('devices.realArrived', { name: deviceName(real) })}
      </Banner>
    )
  }
  if (isRead) return null
  const lacksAdb = servers.some(({ problem }) => problem?.code === 'ADB_NOT_FOUND')
  return (
    <Banner
      tone="info"
      actions={
        <>
          {!lacksAdb && <WirelessButtons />}
          <IconButton icon={X} label={t('devices.hideDemoNote')} onPress={() => setRead(true)} />
        </>
      }
    >
      {t(lacksAdb ? 'devices.noAdb' : 'devices.noDevice')}
    </Banner>
  )
}

/** Says what is wrong with a server or with the selected device, and what to do about it. */
export function DeviceGuidance({ devices }: { devices: Devices }): ReactElement {
  const { t } = useTranslation()
  const { selected, servers } = devices
  const failing = servers.filter(({ problem }) => problem && !(problem.code === 'ADB_NOT_FOUND' && selected))
  return (
    <>
      {failing.map(({ name, problem }) => (
        <Banner key={name} tone="warning">
          {problem && messageText(problem.message)}
        </Banner>
      ))}
      {selected?.simulated && <DemoBanner devices={devices} />}
      {selected?.advice && selected.state !== 'connecting' && (
        <Banner tone="warning" actions={<ReconnectButton key={selected.id} device={selected} />}>
          <strong>{t('devices.problem', { name: deviceName(selected), state: stateLabel(selected) })}</strong>{' '}
          {messageText(selected.advice)}
        </Banner>
      )}
    </>
  )
}

/** Fills a tab that has no device to show. */
export function NoDevice({ devices: { standIn, isKnown } }: { devices: Devices }): ReactElement {
  const { t } = useTranslation()
  const serial = useRouteParam('device')
  const choose = <Button onPress={() => requestAction('devices.choose')}>{t('devices.choose')}</Button>
  if (standIn?.kind === 'all')
    return (
      <EmptyState icon={Layers} title={t('devices.needsOneTitle')} actions={choose}>
        {t('devices.needsOne')}
      </EmptyState>
    )
  if (standIn)
    return (
      <EmptyState icon={Unplug} title={t('devices.missingTitle', { serial: standIn.name })} actions={choose}>
        {t('devices.needsDevice')}
      </EmptyState>
    )
  if (!serial || !isKnown) return <LoadingState title={t('devices.looking')} />
  return (
    <EmptyState icon={Unplug} title={t('devices.missingTitle', { serial })} actions={<WirelessButtons />}>
      {t('devices.missing')}
    </EmptyState>
  )
}
