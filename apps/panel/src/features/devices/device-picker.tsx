import type { DeviceSummary } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { ChevronDown, Wifi } from 'lucide-react'
import { type ReactElement, useRef } from 'react'
import {
  Button,
  ListBox,
  ListBoxItem,
  Menu,
  MenuItem,
  MenuTrigger,
  Popover,
  Select,
  SelectValue,
} from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { useAction } from '../../shared/commands/actions.ts'
import { openDialog } from '../../shared/commands/open-dialog.ts'
import { showFailure } from '../../shared/failures/failure-notice.tsx'
import { SimulatedBadge } from '../../shared/simulated-badge.tsx'
import { IconButton } from '../../ui/controls/button.tsx'
import { deviceName, stateLabel } from './labels.ts'
import { type Devices, selectDevice } from './use-devices.ts'
import './devices.css'

function DeviceLabel({ device, isLive }: { device: DeviceSummary; isLive: boolean }): ReactElement {
  const { t } = useTranslation()
  const { state, simulated, model, serial, androidVersion } = device

  return (
    <span className="device-label">
      <span className="state-dot" data-state={isLive ? state : 'disconnected'} />
      <strong>{deviceName(device)}</strong>
      {simulated && <SimulatedBadge />}
      <span className="details">
        {model && serial}
        {androidVersion && (
          <span className="version">{`${model ? ' · ' : ''}${t('devices.android', { version: androidVersion })}`}</span>
        )}
      </span>
      {isLive && (
        <span className="state" data-state={state}>
          {stateLabel(device)}
        </span>
      )}
    </span>
  )
}

interface DevicePickerProps {
  devices: Devices
  /** False while the backend is out of reach, when the states are only the last ones known. */
  isLive: boolean
}

export function DevicePicker({ devices: { all, selected }, isLive }: DevicePickerProps): ReactElement {
  const { t } = useTranslation()
  const disconnect = useMutation(trpc.devices.disconnect.mutationOptions({ onError: showFailure }))
  const trigger = useRef<HTMLButtonElement>(null)
  useAction('devices.choose', () => trigger.current?.click())
  const rank = ({ simulated, state }: DeviceSummary): number => (simulated ? 2 : state === 'disconnected' ? 1 : 0)
  return (
    <div className="device-picker">
      <Select
        aria-label={t('devices.label')}
        value={selected?.id ?? null}
        onChange={(id) => {
          const device = all.find((candidate) => candidate.id === id)
          if (device) selectDevice(device)
        }}
      >
        <Button ref={trigger} className="picker">
          <SelectValue>
            {selected ? <DeviceLabel device={selected} isLive={isLive} /> : t('devices.choose')}
          </SelectValue>
          <ChevronDown size={14} aria-hidden />
        </Button>
        <Popover className="popover" placement="bottom start">
          <ListBox className="options">
            {all
              .toSorted((a, b) => rank(a) - rank(b))
              .map((device) => (
                <ListBoxItem
                  key={device.id}
                  id={device.id}
                  className="option"
                  textValue={`${deviceName(device)} ${device.serial}`}
                >
                  <DeviceLabel device={device} isLive={isLive} />
                </ListBoxItem>
              ))}
          </ListBox>
        </Popover>
      </Select>
      <MenuTrigger>
        <IconButton icon={Wifi} label={t('devices.menu')} />
        <Popover className="popover" placement="bottom start">
          <Menu className="options">
            <MenuItem className="option" onAction={() => openDialog({ kind: 'connect' })}>
              {t('devices.connect')}
            </MenuItem>
            <MenuItem className="option" onAction={() => openDialog({ kind: 'pair' })}>
              {t('devices.pair')}
            </MenuItem>
            {selected?.network && (
              <MenuItem className="option" onAction={() => disconnect.mutate({ host: selected.serial })}>
                {t('devices.disconnect', { serial: selected.serial })}
              </MenuItem>
            )}
          </Menu>
        </Popover>
      </MenuTrigger>
    </div>
  )
}
