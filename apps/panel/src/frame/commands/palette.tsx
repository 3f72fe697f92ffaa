import { Search } from 'lucide-react'
import { type KeyboardEvent, type ReactElement, useRef, useState } from 'react'
import { Autocomplete, Header, Input, ListBox, ListBoxItem, ListBoxSection, TextField } from 'react-aria-components'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import type { Devices } from '../../features/devices/index.ts'
import { closeDialog } from '../../shared/commands/open-dialog.ts'
import { shortcutOf } from '../../shared/commands/shortcuts.ts'
import { Keys } from '../../ui/input/keys.tsx'
import { Modal } from '../../ui/overlays/modal.tsx'
import { type Command, searchCommands } from './command.ts'
import { useCommands } from './use-commands.ts'
import './palette.css'

function runCommand({ run }: Command): void {
  // Until the dialog has gone, nothing behind it can take the focus.
  flushSync(closeDialog)
  run()
}

export default function Palette({ devices }: { devices: Devices }): ReactElement {
  const { t } = useTranslation()
  const [search, setSearch] = useState('')
  const list = useRef<HTMLDivElement>(null)
  const groups = searchCommands(useCommands(devices), search)
  const found = groups.flatMap(({ commands }) => commands)

  const onKeyDown = (event: KeyboardEvent): void => {
    // React Aria leaves no command focused after Backspace, or a paste. Enter then means the first.
    const isForFirst =
      event.key === 'Enter' && !event.nativeEvent.isComposing && !list.current?.querySelector('[data-focused]')
    if (isForFirst && found[0]) runCommand(found[0])
    else if (shortcutOf('anywhere', event) === 'palette') closeDialog()
    else return
    event.preventDefault()
    event.stopPropagation()
  }

  const itemOf = (group: string, command: Command): ReactElement => {
    const { id, icon: Icon, label, detail, shortcut, isCurrent } = command
    const key = `${group} ${id}`.replaceAll(' ', '-')
    return (
      <ListBoxItem key={key} id={key} className="option" textValue={label} onAction={() => runCommand(command)}>
        <Icon size={15} aria-hidden />
        <span className="label">{label}</span>
        <span className="details">{detail}</span>
        {isCurrent && <span className="badge blue">{t('commands.current')}</span>}
        {shortcut?.[0] && <Keys chord={shortcut[0]} />}
      </ListBoxItem>
    )
  }

  return (
    <Modal className="palette" label={t('commands.title')} onClose={closeDialog}>
      <Autocomplete inputValue={search} onInputChange={setSearch}>
        <TextField className="palette-search" aria-label={t('commands.search')} autoFocus>
          <Search size={16} aria-hidden />
          <Input
            role="combobox"
            aria-expanded={found.length > 0}
            placeholder={t('commands.search')}
            maxLength={200}
            onKeyDownCapture={onKeyDown}
          />
        </TextField>
        <ListBox ref={list} className="options" aria-label={t('commands.title')}>
          {groups.map(({ id, title, commands }) => (
            <ListBoxSection key={id} id={id}>
              <Header>{title}</Header>
              {commands.map((command) => itemOf(id, command))}
            </ListBoxSection>
          ))}
        </ListBox>
      </Autocomplete>
      <p className="palette-status">
        <span role="status">{found[0] ? t('commands.count', { count: found.length }) : t('commands.none')}</span>
        <span>{t('commands.hint')}</span>
      </p>
    </Modal>
  )
}
