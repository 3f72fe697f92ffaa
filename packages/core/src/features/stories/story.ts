import type { Operation } from '../../kernel/ledger/operation.ts'
import type { Excerpt } from '../logs/index.ts'
import type { Profile } from '../profiler/index.ts'

export const BEFORE_MS = 30_000
export const AFTER_MS = 1000

/** What led up to a crash. */
export interface Story extends Excerpt {
  /** The newest first. */
  operations: Operation[]
  /** Only a watched app has samples. */
  profile?: Profile | undefined
}
