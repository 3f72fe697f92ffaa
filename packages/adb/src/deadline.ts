import type { Message } from '@droiddeck/messages'
import { AdbError } from './error.ts'
import { messages } from './messages.ts'

interface Deadline {
  milliseconds: number
  /** The TIMEOUT error's message: what did not answer, and what to do about it. Needless where nobody reads it. */
  message?: Message | ((waitedMs: number) => Message)
  signals?: readonly (AbortSignal | undefined)[]
}

/**
 * Gives `work` a signal that aborts at the deadline or with any of the signals. Nothing is left listening afterwards.
 * `restart` sets the deadline anew, from now.
 */
export async function withDeadline<T>(
  deadline: Deadline,
  work: (signal: AbortSignal, restart: (milliseconds: number) => void) => Promise<T>,
): Promise<T> {
  const controller = new AbortController()
  const parents = deadline.signals?.filter((signal) => signal !== undefined) ?? []
  const follow = (): void => controller.abort(parents.find((parent) => parent.aborted)?.reason)
  for (const parent of parents) parent.throwIfAborted()
  for (const parent of parents) parent.addEventListener('abort', follow)
  const { message = messages.noAnswer() } = deadline
  let timer: NodeJS.Timeout | undefined
  let isOver = false
  const restart = (milliseconds: number): void => {
    clearTimeout(timer)
    const expire = (): void =>
      controller.abort(new AdbError('TIMEOUT', typeof message === 'function' ? message(milliseconds) : message))
    if (!isOver) timer = setTimeout(expire, milliseconds)
  }
  restart(deadline.milliseconds)
  try {
    return await work(controller.signal, restart)
  } finally {
    isOver = true
    clearTimeout(timer)
    for (const parent of parents) parent.removeEventListener('abort', follow)
  }
}

/** For work that its caller can do without: null if it fails, is late or is aborted. */
export function attempt<T>(deadline: Deadline, work: (signal: AbortSignal) => Promise<T>): Promise<T | null> {
  return withDeadline(deadline, work).catch(() => null)
}

export function isTimeout(error: unknown): boolean {
  return error instanceof AdbError && error.code === 'TIMEOUT'
}
