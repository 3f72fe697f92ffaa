// What this browser remembers of the user's choices.
import { useSyncExternalStore } from 'react'
import { createStore } from './store.ts'

const changes = createStore(null)

export const onPreferenceChange = changes.subscribe

/** A preference is null until the user has chosen. */
export const preference = (name: string): string | null => localStorage.getItem(`droiddeck.${name}`)

export function setPreference(name: string, value: string | null): void {
  if (value === null) localStorage.removeItem(`droiddeck.${name}`)
  else localStorage.setItem(`droiddeck.${name}`, value)
  changes.set(null)
}

export const usePreference = (name: string): string | null =>
  useSyncExternalStore(onPreferenceChange, () => preference(name))

export type Switch = [isOn: boolean, set: (isOn: boolean) => void]

/** The switch has the value `initial` until the user has used it. */
export function useSwitch(name: string, initial: boolean): Switch {
  const stored = usePreference(name)
  return [stored === null ? initial : stored === 'true', (isOn) => setPreference(name, String(isOn))]
}
