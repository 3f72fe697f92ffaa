// The settings of DSH's row `frida-runtime`, on their way from its plugin to the one that runs core. Either may load first.

interface FridaRow {
  config?: unknown
  disabled?: unknown
}

let current: FridaRow = {}
const listeners = new Set<() => void>()

export const fridaRow = (): FridaRow => current

export function setFridaRow(row: FridaRow): void {
  current = row
  for (const listener of listeners) listener()
}

/** Gives the function that stops listening. */
export function onFridaRow(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}
