import { Check, Settings2 } from 'lucide-react'
import type { ReactElement } from 'react'
import { Header, Menu, MenuItem, MenuSection, MenuTrigger, Popover } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { chooseTheme, THEMES, useChosenTheme } from '../shared/theme.ts'
import { IconButton } from '../ui/controls/button.tsx'
import { chooseLanguage, LANGUAGES, useChosenLanguage } from './languages/language.ts'

interface Setting {
  id: 'theme' | 'language'
  options: readonly { id: string; name: string }[]
  chosen: string
  choose(id: string): void
}

export function useLookSettings(): Setting[] {
  const { t } = useTranslation()
  const themes = THEMES.map((id) => ({ id, name: t(`frame.themes.${id}`) }))
  const languages = [{ id: 'system', name: t('frame.browserLanguage') }, ...LANGUAGES]
  return [
    { id: 'theme', options: themes, chosen: useChosenTheme(), choose: chooseTheme },
    { id: 'language', options: languages, chosen: useChosenLanguage(), choose: chooseLanguage },
  ]
}

export function LookMenu(): ReactElement {
  const { t } = useTranslation()
  const sections = useLookSettings().map(({ id: setting, options, chosen, choose }) => (
    <MenuSection key={setting} selectionMode="single" selectedKeys={[`${setting}-${chosen}`]}>
      <Header>{t(`frame.${setting}`)}</Header>
      {options.map(({ id, name }) => (
        <MenuItem key={id} id={`${setting}-${id}`} className="option" textValue={name} onAction={() => choose(id)}>
          <span className="spacer">{name}</span>
          {id === chosen && <Check size={14} aria-hidden />}
        </MenuItem>
      ))}
    </MenuSection>
  ))
  return (
    <MenuTrigger>
      <IconButton icon={Settings2} label={t('frame.look')} />
      <Popover className="popover" placement="bottom end">
        <Menu className="options">{sections}</Menu>
      </Popover>
    </MenuTrigger>
  )
}
