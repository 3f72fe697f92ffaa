// What the readers of all formats have in common.
import type { Dumps, FoundCrashes, LogTally, TextKind } from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'

export type FileKind = TextKind | 'logcat-binary'

export interface ByteReader {
  push(chunk: Buffer): void
  end(): { kind: FileKind } & Partial<Dumps>
}

export interface Collectors {
  log: LogTally
  crashes: FoundCrashes
  /** What a reader of the result should know of how it was read. */
  notes: string[]
}

export const unreadable = (why: string): DroidDeckError => new DroidDeckError('FILE_UNREADABLE', why)
