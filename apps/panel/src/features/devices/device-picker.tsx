import type { DeviceSummary, ListedLog } from '@droiddeck/core'
import { useMutation } from '@tanstack/react-query'
import { ChevronDown, Layers, Wifi } from 'lucide-react'
import { type ReactElement, useRef } from 'react'
import {
  Button,
  Header,
  ListBox,
  ListBoxItem,
  ListBoxSection,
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
import { ALL_DEVICES } from '../../shared/source.ts'
import { IconButton } from '../../ui/controls/button.tsx'
import { deviceName, lastSeenLabel, stateLabel } from './labels.ts'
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

function GoneLabel({ log }: { log: ListedLog }): ReactElement {
  return (
    <span className="device-label">
      <span className="state-dot" data-state="disconnected" />
      <strong>{deviceName(log)}</strong>
      <span className="details">{log.model && log.serial}</span>
      <span className="state" data-state="gone">
        {lastSeenLabel(log)}
      </span>
    </span>
  )
}

function AllLabel(): ReactElement {
  const { t } = useTranslation()
  return (
    <span className="device-label">
      <Layers size={12} aria-hidden />
      <strong>{t('devices.all')}</strong>
      <span className="details">{t('devices.allHint')}</span>
    </span>
  )
}

interface DevicePickerProps {
  devices: Devices
  /** False while the backend is out of reach, when the states are only the last ones known. */
  isLive: boolean
}

export function DevicePicker({ devices, isLive }: DevicePickerProps): ReactElement {
  const { all, selected, gone, standIn, canMerge } = devices
  const selectedGone = gone.find(({ id }) => id === standIn?.id)
  const { t } = useTranslation()
  const disconnect = useMutation(trpc.devices.disconnect.mutationOptions({ onError: showFailure }))
  const trigger = useRef<HTMLButtonElement>(null)
  useAction('devices.choose', () => trigger.current?.click())
  const rank = ({ simulated, state }: DeviceSummary): number => (simulated ? 2 : state === 'disconnected' ? 1 : 0)
  return (
    <div className="device-picker">
      <Select
        aria-label={t('devices.label')}
        value={selected?.id ?? standIn?.id ?? null}
        onChange={(id) => id !== null && selectDevice(all.find((device) => device.id === id) ?? String(id))}
      >
        <Button ref={trigger} className="picker">
          <SelectValue>
            {selected && <DeviceLabel device={selected} isLive={isLive} />}
            {selectedGone && <GoneLabel log={selectedGone} />}
            {standIn === ALL_DEVICES && <AllLabel />}
            {!selected && !standIn && t('devices.choose')}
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
            {canMerge && (
              <ListBoxItem id={ALL_DEVICES.id} className="option" textValue={t('devices.all')}>
                <AllLabel />
              </ListBoxItem>
            )}
            {gone.length > 0 && (
              <ListBoxSection>
                <Header>{t('devices.stored')}</Header>
                {gone.map((log) => (
                  <ListBoxItem
                    key={log.id}
                    id={log.id}
                    className="option"
                    textValue={`${deviceName(log)} ${log.serial}`}
                  >
                    <GoneLabel log={log} />
                  </ListBoxItem>
                ))}
              </ListBoxSection>
            )}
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
