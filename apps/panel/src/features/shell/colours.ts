import type { ISearchOptions } from '@xterm/addon-search'
import type { ITheme } from '@xterm/xterm'

// xterm takes colours as values, so these repeat the surface, text and selection colours of ui/theme.css.
const DARK: ITheme = { background: '#16181c', foreground: '#dde1e7', cursor: '#4cc79a', selectionBackground: '#2b4a6e' }
const LIGHT: ITheme = {
  background: '#ffffff',
  foreground: '#1c2128',
  cursor: '#0b7a55',
  selectionBackground: '#c9defa',
}

export const terminalTheme = (isDark: boolean): ITheme => (isDark ? DARK : LIGHT)

export function searchDecorations(isDark: boolean): ISearchOptions['decorations'] {
  const [matchBackground, activeMatchBackground] = isDark ? ['#5c4a12', '#96620a'] : ['#fde68a', '#fbb040']
  return {
    matchBackground,
    activeMatchBackground,
    matchOverviewRuler: matchBackground,
    activeMatchColorOverviewRuler: activeMatchBackground,
  }
}
