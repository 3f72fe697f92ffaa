import { useQuery } from '@tanstack/react-query'
import { Archive, Languages, Layers, Package, Smartphone, SunMoon } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { trpc } from '../../backend/client.ts'
import { isInDsh } from '../../dsh/dsh-page.ts'
import { type Devices, deviceName, lastSeenLabel, selectDevice, stateLabel } from '../../features/devices/index.ts'
import { navigate, useRouteParam } from '../../routing/route.ts'
import { SHORTCUTS } from '../../shared/commands/shortcuts.ts'
import { ALL_DEVICES } from '../../shared/source.ts'
import { useLookSettings } from '../look-menu.tsx'
import { goToTab, TABS } from '../tabs.tsx'
import type { CommandGroup } from './command.ts'
import { useActionCommands } from './use-action-commands.ts'

export function useCommands(known: Devices): CommandGroup[] {
  const { all, selected, gone, standIn, canMerge } = known
  const { t } = useTranslation()
  const app = useRouteParam('app')
  const settings = useLookSettings()
  const actions = useActionCommands(known)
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
  const choiceOf = (id: string): { isCurrent: boolean; run(): void } => ({
    isCurrent: standIn?.id === id,
    run: () => void (standIn?.id !== id && selectDevice(id)),
  })
  const merged = { id: 'all devices merged', icon: Layers, label: t('devices.all'), ...choiceOf(ALL_DEVICES.id) }
  const goneDevices = gone.map((log) => ({
    id: log.id,
    icon: Archive,
    label: deviceName(log),
    detail: [log.model && log.serial, lastSeenLabel(log)].filter(Boolean).join(' · '),
    ...choiceOf(log.id),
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
    {
      id: 'device',
      title: t('commands.groups.devices'),
      commands: [...devices, ...(canMerge ? [merged] : []), ...goneDevices],
    },
    ...looks,
    { id: 'app', title: t('commands.groups.apps'), commands: appChoices },
  ]
}
