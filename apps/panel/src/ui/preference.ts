import { useSyncExternalStore } from 'react'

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

const systemDark = matchMedia('(prefers-color-scheme: dark)')

function subscribeToSystem(listener: () => void): () => void {
  systemDark.addEventListener('change', listener)
  return () => systemDark.removeEventListener('change', listener)
}

/** Follows the system until the user chooses. */
export function useDarkTheme(): [boolean, (isDark: boolean) => void] {
  return useSwitch(
    'dark',
    useSyncExternalStore(subscribeToSystem, () => systemDark.matches),
  )
}
