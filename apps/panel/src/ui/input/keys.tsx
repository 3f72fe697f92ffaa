import type { ReactElement } from 'react'
import { partsOf } from './bindings.ts'

/** Keys' names as a keyboard prints them, which is the same in every language. */
const CAPS: Record<string, string> = {
  Meta: '⌘',
  Escape: 'Esc',
  PageUp: 'PgUp',
  PageDown: 'PgDn',
  ArrowLeft: '←',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowRight: '→',
}

const capOf = (part: string): string => CAPS[part] ?? (part.length === 1 ? part.toUpperCase() : part)

export function Keys({ chord }: { chord: string }): ReactElement {
  return <kbd className="keys">{partsOf(chord).map(capOf).join('+')}</kbd>
}
