// LogStore's methods as data, for what passes them on without looking.
import type { LogBuffer } from '@droiddeck/android'
import type { LogStore } from '../store/log-store.ts'

type Kind<Name extends keyof LogStore> = ReturnType<LogStore[Name]> extends AsyncIterable<unknown> ? 'stream' : 'call'

export const METHODS = {
  status: 'call',
  waitUntil: 'call',
  seqOf: 'call',
  locate: 'call',
  check: 'call',
  search: 'call',
  rows: 'stream',
  patterns: 'call',
  follow: 'stream',
  waitForEntry: 'call',
  excerpt: 'call',
  gaps: 'call',
  marked: 'call',
  subscribe: 'stream',
  histogram: 'call',
  lives: 'call',
  rowsWithin: 'call',
  summary: 'call',
  vocabulary: 'call',
  window: 'call',
  find: 'call',
  markers: 'call',
  export: 'stream',
} as const satisfies { [Name in keyof LogStore]: Kind<Name> }

export type Method = keyof LogStore

/** One log, wherever it is. `args` are those after the source. A `Redirect` says that it is now somewhere else. */
export interface LogAnswers {
  call(method: Method, ...args: unknown[]): Promise<unknown>
  stream(method: Method, ...args: unknown[]): AsyncIterable<unknown>
  /** Clears the device's own buffers. */
  clear(buffers: readonly LogBuffer[], signal: AbortSignal): Promise<void>
}
