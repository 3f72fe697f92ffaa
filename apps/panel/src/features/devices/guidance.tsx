import type { DeviceSummary } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { Loader, Unplug } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { usePlace } from '../../frame/place.ts'
import { Button } from '../../ui/button.tsx'
import { Banner, EmptyState } from '../../ui/notice.tsx'
import { showToast } from '../../ui/toast.tsx'
import { deviceName, stateLabel } from './labels.ts'
import { type Devices, selectDevice } from './use-devices.ts'
import type { WirelessStep } from './wireless-dialogs.tsx'

interface WirelessProps {
  onWireless(step: WirelessStep): void
}

function WirelessButtons({ onWireless }: WirelessProps): ReactElement {
  const { t } = useTranslation()
  return (
    <>
      <Button onPress={() => onWireless({ kind: 'connect' })}>{t('devices.connect')}</Button>
      <Button onPress={() => onWireless({ kind: 'pair' })}>{t('devices.pair')}</Button>
    </>
  )
}

function ReconnectButton({ device: { serial, state } }: { device: DeviceSummary }): ReactElement | null {
  const { t } = useTranslation()
  const reconnect = useMutation(
    trpc.devices.reconnect.mutationOptions({ onError: (error) => showToast(error.message, 'error') }),
  )
  if (!['offline', 'unresponsive', 'disconnected'].includes(state)) return null
  return (
    <Button isPending={reconnect.isPending} onPress={() => reconnect.mutate({ serial })}>
      {t(reconnect.isPending ? 'devices.reconnecting' : 'devices.reconnect')}
    </Button>
  )
}

function DemoBanner({ devices: { all, servers }, onWireless }: WirelessProps & { devices: Devices }): ReactElement {
  const { t } = useTranslation()
  const real = all.find(({ simulated, state }) => !simulated && state !== 'disconnected')
  if (real) {
    return (
      <Banner tone="info" actions={<Button onPress={() => selectDevice(real)}>{t('devices.switchTo')}</Button>}>
        {t('devices.realArrived', { name: deviceName(real) })}
      </Banner>
    )
  }
  const lacksAdb = servers.some(({ problem }) => problem?.code === 'ADB_NOT_FOUND')
  return (
    <Banner tone="info" actions={!lacksAdb && <WirelessButtons onWireless={onWireless} />}>
      {t(lacksAdb ? 'devices.noAdb' : 'devices.noDevice')}
    </Banner>
  )
}

/** Says what is wrong with a server or with the selected device, and what to do about it. */
export function DeviceGuidance({ devices, onWireless }: WirelessProps & { devices: Devices }): ReactElement {
  const { t } = useTranslation()
  const { selected, servers } = devices
  const failing = servers.filter(({ problem }) => problem && !(problem.code === 'ADB_NOT_FOUND' && selected))
  return (
    <>
      {failing.map(({ name, problem }) => (
        <Banner key={name} tone="warning">
          {problem?.message}
        </Banner>
      ))}
      {selected?.simulated && <DemoBanner devices={devices} onWireless={onWireless} />}
      {selected?.advice && selected.state !== 'connecting' && (
        <Banner tone="warning" actions={<ReconnectButton key={selected.id} device={selected} />}>
          <strong>{t('devices.problem', { name: deviceName(selected), state: stateLabel(selected, t) })}</strong>{' '}
          {selected.advice}
        </Banner>
      )}
    </>
  )
}

export function NoDevice({ onWireless, isKnown }: WirelessProps & { isKnown: boolean }): ReactElement {
  const { t } = useTranslation()
  const serial = usePlace('device')
  if (!serial || !isKnown) return <EmptyState icon={Loader} title={t('devices.looking')} />
  return (
    <EmptyState
      icon={Unplug}
      title={t('devices.missingTitle', { serial })}
      actions={<WirelessButtons onWireless={onWireless} />}
    >
      {t('devices.missing')}
    </EmptyState>
  )
}
