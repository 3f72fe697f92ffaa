import { useMemo, useSyncExternalStore } from 'react'
import { useDshLook } from '../backend/dsh-page.ts'

const listeners = new Set<() => void>()

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

/** A switch that this browser remembers. It is `unset` until the user has used it. */
export function useSwitch(name: string, unset: boolean): [boolean, (value: boolean) => void] {
  const key = `droiddeck.${name}`
  const stored = useSyncExternalStore(subscribe, () => localStorage.getItem(key))
  const set = (value: boolean): void => {
    localStorage.setItem(key, String(value))
    for (const listener of listeners) listener()
  }
  return [stored === null ? unset : stored === 'true', set]
}

export function useMediaQuery(query: string): boolean {
  const [media, listen] = useMemo(() => {
    const list = matchMedia(query)
    const listenToList = (listener: () => void): (() => void) => {
      list.addEventListener('change', listener)
      return () => list.removeEventListener('change', listener)
    }
    return [list, listenToList] as const
  }, [query])
  return useSyncExternalStore(listen, () => media.matches)
}

/** In DSH it is DSH's. Elsewhere it follows the system until the user chooses. */
export function useDarkTheme(): [boolean, (isDark: boolean) => void] {
  const [isDark, setDark] = useSwitch('dark', useMediaQuery('(prefers-color-scheme: dark)'))
  const theme = useDshLook()?.theme
  return [theme ? theme === 'dark' : isDark, setDark]
}
