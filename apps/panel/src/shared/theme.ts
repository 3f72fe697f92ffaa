import { dshLook } from '../dsh/dsh-page.ts'
import { setPreference, usePreference } from '../ui/state/preference.ts'
import { useMediaQuery } from '../ui/state/use-media-query.ts'

export const THEMES = ['system', 'light', 'dark'] as const
type Theme = (typeof THEMES)[number]

export function useChosenTheme(): Theme {
  const isDark = usePreference('dark')
  return isDark === null ? 'system' : isDark === 'true' ? 'dark' : 'light'
}

export const chooseTheme = (theme: string): void =>
  setPreference('dark', theme === 'system' ? null : String(theme === 'dark'))

/** In DSH, the theme is DSH's. Elsewhere it follows the system until the user chooses. */
export function useIsDark(): boolean {
  const chosen = useChosenTheme()
  const isSystemDark = useMediaQuery('(prefers-color-scheme: dark)')
  const theme = dshLook.use()?.theme ?? chosen
  return theme === 'system' ? isSystemDark : theme === 'dark'
}
