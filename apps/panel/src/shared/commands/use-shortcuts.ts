import { useEffect, useEffectEvent } from 'react'
import { OVERLAY, TAKES_TEXT } from '../../ui/input/typing.ts'
import { type Switch, useSwitch } from '../../ui/state/preference.ts'
import { type Scope, type ShortcutIn, shortcutOf } from './shortcuts.ts'

/** Speech input types words into the page, so shortcuts of a single key can be turned off. */
export const useSingleKeys = (): Switch => useSwitch('singleKeys', true)

/** Shortcuts for the whole page, while the caller is shown. Whatever has the focus comes first, as a terminal does. */
export function useShortcuts<Where extends Scope>(scope: Where, run: (id: ShortcutIn<Where>) => void): void {
  const [hasSingleKeys] = useSingleKeys()
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const id = shortcutOf(scope, event)
    const target = event.target as Element
    if (!id || event.defaultPrevented || event.repeat || event.isComposing || target.closest(OVERLAY)) return
    const isSingleKey = !event.ctrlKey && !event.metaKey
    if (isSingleKey && (!hasSingleKeys || target.closest(TAKES_TEXT))) return
    event.preventDefault()
    run(id)
  })
  useEffect(() => {
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [])
}
