// What a pull and a push have in common.
import { formatBytes } from '@droiddeck/android'
import { type Message, sentences } from '@droiddeck/messages'
import type { Ending } from '../../../kernel/ledger/operation.ts'
import type { Renamed } from '../host/download-names.ts'
import { messages } from '../messages.ts'
import { type Skipped, type TreeEntry, totalBytes } from '../tree.ts'

export interface Transfer {
  operation: 'pull' | 'push'
  devicePath: string
  localPath: string
  files: number
  bytes: number
  /** What a folder held that was not transferred. */
  skipped: Skipped[]
  /** For a folder that the panel downloads: what has another name there. */
  renamed?: Renamed[]
}

export function sizeOf(entries: readonly Pick<TreeEntry, 'facts'>[]): Message {
  const files = entries.filter(({ facts }) => facts.type !== 'directory')
  return messages.filesAndSize({ count: files.length, size: formatBytes(totalBytes(files)) })
}

export function endingOf({ files, bytes, skipped }: Transfer): Ending {
  const transferred = messages.transferred({ count: files, size: formatBytes(bytes) })
  return {
    outcome: 'ok',
    message: sentences(transferred, skipped.length > 0 && messages.skipped({ count: skipped.length })),
  }
}
