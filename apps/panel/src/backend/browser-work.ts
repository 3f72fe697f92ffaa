// Work that runs in this page and not in the backend: carrying a file to it or from it.
import { useSyncExternalStore } from 'react'

export interface BrowserWork {
  id: string
  summary: string
  done: number
  total: number | null
  cancel(): void
}

let current: readonly BrowserWork[] = []
let lastId = 0
const listeners = new Set<() => void>()

function publish(next: readonly BrowserWork[]): void {
  current = next
  for (const listener of listeners) listener()
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

export const useBrowserWork = (): readonly BrowserWork[] => useSyncExternalStore(subscribe, () => current)

/** Shows `work` with its progress, and a way to cancel it. */
export async function showWhile<Result>(
  summary: string,
  total: number | null,
  work: (signal: AbortSignal, report: (done: number) => void) => Promise<Result>,
): Promise<Result> {
  const [id, controller] = [`browser-${++lastId}`, new AbortController()]
  publish([...current, { id, summary, done: 0, total, cancel: () => controller.abort() }])
  const report = (done: number): void => publish(current.map((one) => (one.id === id ? { ...one, done } : one)))
  return work(controller.signal, report).finally(() => publish(current.filter((one) => one.id !== id)))
}
