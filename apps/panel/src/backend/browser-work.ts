// Work that runs in this page and not in the backend: carrying a file to it or from it.
import { createStore } from '../ui/state/store.ts'

interface BrowserWork {
  id: string
  summary: string
  done: number
  total: number | null
  cancel(): void
}

const works = createStore<readonly BrowserWork[]>([])
let lastId = 0

export const useBrowserWork = works.use

/** Shows `work` with its progress, and a way to cancel it. */
export async function showWhile<Result>(
  summary: string,
  total: number | null,
  work: (signal: AbortSignal, report: (done: number) => void) => Promise<Result>,
): Promise<Result> {
  const id = `browser-${++lastId}`
  const controller = new AbortController()
  works.set([...works.get(), { id, summary, done: 0, total, cancel: () => controller.abort() }])
  const report = (done: number): void => works.set(works.get().map((one) => (one.id === id ? { ...one, done } : one)))
  return work(controller.signal, report).finally(() => works.set(works.get().filter((one) => one.id !== id)))
}
