import { X } from 'lucide-react'
import type { ReactElement } from 'react'
import { Heading } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { IconButton } from '../../ui/button.tsx'
import { CheckBox } from '../../ui/controls.tsx'
import { Keys } from '../../ui/keys.tsx'
import { Modal } from '../../ui/modal.tsx'
import { type Binding, type Scope, SHORTCUTS, type ShortcutIn } from '../../ui/shortcuts.ts'
import { useSingleKeys } from '../../ui/use-shortcuts.ts'
import { closeDialog } from '../open-dialog.ts'
import './shortcut-sheet.css'

export default function ShortcutSheet(): ReactElement {
  const { t } = useTranslation()
  const [hasSingleKeys, setSingleKeys] = useSingleKeys()
  // By its type, a shortcut without a text does not compile.
  const texts: { [Where in Scope]: Record<ShortcutIn<Where>, string> } = {
    ...t('shortcuts.does', { returnObjects: true }),
    tabs: t('frame', { returnObjects: true }),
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
