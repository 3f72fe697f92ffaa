import { X } from 'lucide-react'
import type { ReactElement } from 'react'
import { Heading } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { closeDialog } from '../../shared/commands/open-dialog.ts'
import { type Scope, SHORTCUTS, type ShortcutIn } from '../../shared/commands/shortcuts.ts'
import { useSingleKeys } from '../../shared/commands/use-shortcuts.ts'
import { IconButton } from '../../ui/controls/button.tsx'
import { CheckBox } from '../../ui/controls/controls.tsx'
import type { Binding } from '../../ui/input/bindings.ts'
import { Keys } from '../../ui/input/keys.tsx'
import { Modal } from '../../ui/overlays/modal.tsx'
import { TABS, type TabId } from '../tabs.tsx'
import './shortcut-sheet.css'

export default function ShortcutSheet(): ReactElement {
  const { t } = useTranslation()
  const [hasSingleKeys, setSingleKeys] = useSingleKeys()
  // This type makes a shortcut without a text a compile error.
  const texts: { [Where in Scope]: Record<ShortcutIn<Where>, string> } = {
    ...t('shortcuts.does', { returnObjects: true }),
    tabs: Object.fromEntries(TABS.map(({ id, label }) => [id, t(label)])) as Record<TabId, string>,
  }

  const sectionOf = (scope: Scope): ReactElement => {
    const does: Record<string, string> = texts[scope]
    return (
      <section key={scope}>
        <h3>{t(`shortcuts.scopes.${scope}`)}</h3>
        <dl>
          {Object.entries<Binding>(SHORTCUTS[scope]).map(([id, binding]) => (
            <div key={id}>
              <dt>{does[id]}</dt>
              <dd>
                {binding.map((chord) => (
                  <Keys key={chord} chord={chord} />
                ))}
              </dd>
            </div>
          ))}
        </dl>
      </section>
    )
  }

  return (
    <Modal className="shortcut-sheet" onClose={closeDialog}>
      <header className="actions">
        <Heading slot="title" className="spacer">
          {t('shortcuts.title')}
        </Heading>
        <IconButton icon={X} label={t('shortcuts.close')} onPress={closeDialog} />
      </header>
      <div className="actions">
        <CheckBox isSelected={hasSingleKeys} onChange={setSingleKeys}>
          {t('shortcuts.singleKeys')}
        </CheckBox>
        <span className="details">{t('shortcuts.intro')}</span>
      </div>
      <div className="scopes">{(Object.keys(SHORTCUTS) as Scope[]).map(sectionOf)}</div>
    </Modal>
  )
}
