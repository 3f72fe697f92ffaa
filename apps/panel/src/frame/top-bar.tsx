import { Command, ExternalLink, HardDrive, Keyboard, PanelRight } from 'lucide-react'
import type { ReactElement } from 'react'
import { useTranslation } from 'react-i18next'
import { dshLook, isInDsh } from '../dsh/dsh-page.ts'
import { AppPicker } from '../features/apps/index.ts'
import type { Devices } from '../features/devices/index.ts'
import { DevicePicker } from '../features/devices/index.ts'
import { OpenFileButton } from '../features/saved/index.ts'
import { useOwnUrl, useRouteParam } from '../routing/route.ts'
import { openDialog } from '../shared/commands/open-dialog.ts'
import { SHORTCUTS } from '../shared/commands/shortcuts.ts'
import { IconButton, IconToggle } from '../ui/controls/button.tsx'
import { LookMenu } from './look-menu.tsx'
import { TabBar, useCurrentTab } from './tabs.tsx'
import { useFrameActions } from './use-frame-actions.ts'
import './top-bar.css'

function OwnWindowLink(): ReactElement {
  const { t } = useTranslation()
  const url = new URL(useOwnUrl())
  url.hash = String(new URLSearchParams({ ...dshLook.use() }))
  return (
    <a
      className="icon-button"
      href={url.href}
      target="_blank"
      rel="noopener"
      title={t('frame.ownWindow')}
      aria-label={t('frame.ownWindow')}
    >
      <ExternalLink size={16} aria-hidden />
    </a>
  )
}

interface TopBarProps {
  devices: Devices
  isLive: boolean
  /** An opened file has no apps to choose from. */
  isOnFile: boolean
}

export function TopBar({ devices, isLive, isOnFile }: TopBarProps): ReactElement {
  const { t } = useTranslation()
  const { selected } = devices
  const tab = useCurrentTab()
  const isBeside = useRouteParam('beside') === 'screen'
  const actions = useFrameActions()
  return (
    <header className="top-bar">
      <h1>
        <img src="icon.svg" alt="" width={20} height={20} />
        <span>DroidDeck</span>
      </h1>
      <DevicePicker devices={devices} isLive={isLive} />
      {selected && !isOnFile && <AppPicker key={selected.id} device={selected} />}
      <TabBar />
      <div className="corner">
        <IconButton
          icon={Command}
          label={t('commands.title')}
          shortcut={SHORTCUTS.anywhere.palette}
          onPress={actions.palette}
        />
        <IconToggle
          icon={PanelRight}
          label={t('screen.beside')}
          shortcut={SHORTCUTS.anywhere.beside}
          isDisabled={!selected || tab === 'screen'}
          isSelected={isBeside}
          onChange={actions.beside}
        />
        <OpenFileButton />
        <IconButton icon={HardDrive} label={t('storage.title')} onPress={() => openDialog({ kind: 'disk-use' })} />
        <IconButton
          icon={Keyboard}
          label={t('shortcuts.title')}
          shortcut={SHORTCUTS.anywhere.help}
          onPress={actions.help}
        />
        {isInDsh ? <OwnWindowLink /> : <LookMenu />}
      </div>
    </header>
  )
}
