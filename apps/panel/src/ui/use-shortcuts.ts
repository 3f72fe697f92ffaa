import { useEffect, useEffectEvent } from 'react'
import { type Switch, useSwitch } from './preference.ts'
import { type Scope, type ShortcutIn, shortcutOf } from './shortcuts.ts'

/** Where a character is text, or picks from a list. */
const TAKES_TEXT = 'input:not([type=checkbox], [type=range]), textarea, select, [aria-haspopup=listbox]'
const OVERLAY = '[role=dialog], [role=menu], [role=listbox]'

const SENTENCE_PAUSE_MS = 2000

/** A field may go while someone types in it, as when a request expires. The rest of the sentence is no shortcuts. */
let sentence: { field: Element; lastKeyAt: number } | null = null

addEventListener(
  'keydown',
  ({ target, key, timeStamp }) => {
    const goesOn = sentence && !sentence.field.isConnected && timeStamp - sentence.lastKeyAt < SENTENCE_PAUSE_MS
    const field = (target as Element).closest?.(TAKES_TEXT) ?? (goesOn ? sentence?.field : null)
    sentence = field && !['Enter', 'Escape', 'Tab'].includes(key) ? { field, lastKeyAt: timeStamp } : null
  },
  { capture: true },
)

/** Speech input types words into the page, so these can be turned off. */
export const useSingleKeys = (): Switch => useSwitch('singleKeys', true)

/** Shortcuts for the whole page, while the caller is shown. Whatever has the focus comes first, as a terminal does. */
export function useShortcuts<Where extends Scope>(scope: Where, run: (id: ShortcutIn<Where>) => void): void {
  const [hasSingleKeys] = useSingleKeys()
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const [id, target] = [shortcutOf(scope, event), event.target as Element]
    if (!id || event.defaultPrevented || event.repeat || event.isComposing || target.closest(OVERLAY)) return
    const isSingleKey = !event.ctrlKey && !event.metaKey
    if (isSingleKey && (!hasSingleKeys || sentence)) return
    event.preventDefault()
    run(id)
  })
  useEffect(() => {
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [])
}
