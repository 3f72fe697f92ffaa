import { useQuery } from '@tanstack/react-query'
import { Languages, Package, Smartphone, SunMoon } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { isInDsh } from '../../dsh/dsh-page.ts'
import { type Devices, deviceName, selectDevice, stateLabel } from '../../features/devices/index.ts'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { SHORTCUTS } from '../../shared/commands/shortcuts.ts'
import { useLookSettings } from '../look-menu.tsx'
import { goToTab, TABS } from '../tabs.tsx'
import type { CommandGroup } from './command.ts'
import { useActionCommands } from './use-action-commands.ts'

export function useCommands({ all, selected }: Devices): CommandGroup[] {
  const { t } = useTranslation()
  const app = useRouteParam('app')
  const settings = useLookSettings()
  const actions = useActionCommands(selected)
  const { data: apps = [] } = useQuery(
    trpc.apps.names.queryOptions({ device: selected?.id ?? '' }, { enabled: selected?.state === 'device' }),
  )
  const tabs = TABS.map(({ id, label, icon }) => ({
    id,
    icon,
    label: t(label),
    shortcut: SHORTCUTS.tabs[id],
    run: () => goToTab(id),
  }))
  const devices = all.map((device) => ({
    id: device.id,
    icon: Smartphone,
    label: deviceName(device),
    detail: [device.model && device.serial, device.simulated && t('simulator.badge'), stateLabel(device)]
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
    run: () => navigate({ app: name }, 'push'),
  }))
  // In DSH, the theme and the language are DSH's settings.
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
