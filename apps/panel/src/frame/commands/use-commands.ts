import { useQuery } from '@tanstack/react-query'
import { Languages, Package, Smartphone, SunMoon } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { isInDsh } from '../../backend/dsh-page.ts'
import { deviceName, stateLabel } from '../../features/devices/labels.ts'
import { type Devices, selectDevice } from '../../features/devices/use-devices.ts'
import { SHORTCUTS } from '../../ui/shortcuts.ts'
import { useLookSettings } from '../look-menu.tsx'
import { go, usePlace } from '../place.ts'
import { goToTab, TABS } from '../tabs.tsx'
import type { CommandGroup } from './command.ts'
import { useActionCommands } from './use-action-commands.ts'

export function useCommands({ all, selected }: Devices): CommandGroup[] {
  const { t } = useTranslation()
  const [app, settings, actions] = [usePlace('app'), useLookSettings(), useActionCommands(selected)]
  const { data: apps = [] } = useQuery(
    trpc.apps.names.queryOptions({ device: selected?.id ?? '' }, { enabled: selected?.state === 'device' }),
  )
  const tabs = TABS.map(({ id, icon }) => ({
    id,
    icon,
    label: t(`frame.${id}`),
    shortcut: SHORTCUTS.tabs[id],
    run: () => goToTab(id),
  }))
  const devices = all.map((device) => ({
    id: device.id,
    icon: Smartphone,
    label: deviceName(device),
    detail: [device.model && device.serial, device.simulated && t('devices.simulated'), stateLabel(device)]
      .filter(Boolean)
      .join(' · '),
    isCurrent: device === selected,
    run: () => void (device !== selected && selectDevice(device)),
  }))
  const appChoices = [...(app ? [''] : []), ...apps].map((name) => ({
    id: name || 'all apps',
    icon: Package,
    label: name || t('apps.clear'),
    isCurrent: name === app,
    run: () => go({ app: name }, 'push'),
  }))
  // In DSH, these are DSH's to choose.
  const looks = (isInDsh ? [] : settings).map(({ id: setting, options, chosen, choose }) => ({
    id: setting,
    title: t(`frame.${setting}`),
    commands: options.map(({ id, name }) => ({
      id: id === 'zh' ? 'zh chinese' : id,
      icon: setting === 'theme' ? SunMoon : Languages,
      label: name,
      isCurrent: id === chosen,
      run: () => choose(id),
    })),
  }))
  return [
    { id: 'tab', title: t('commands.groups.tabs'), commands: tabs },
    { id: 'action', title: t('commands.groups.actions'), commands: actions },
    { id: 'device', title: t('commands.groups.devices'), commands: devices },
    ...looks,
    { id: 'app', title: t('commands.groups.apps'), commands: appChoices },
  ]
}
