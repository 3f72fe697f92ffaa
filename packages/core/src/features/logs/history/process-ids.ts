import type { LoggedProcess } from '../store/rows.ts'

const ids = new WeakMap<LoggedProcess, number>()

/**
 * The same for one life of a process in all blocks of a log, though each load makes objects of its own. It is the
 * number of the first row that names the process. undefined until such a row has been written.
 */
export function processId(process: LoggedProcess): number | undefined {
  return ids.get(process)
}

export function setProcessId(process: LoggedProcess, id: number): void {
  ids.set(process, id)
}
