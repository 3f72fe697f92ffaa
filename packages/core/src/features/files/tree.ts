// A folder's contents, on the device or on this computer.
import type { FileFacts } from '@droiddeck/adb'
import type { Message } from '@droiddeck/messages'

export const MAX_TREE_ENTRIES = 100_000

export interface TreeEntry {
  /** The names from the top down. */
  names: string[]
  facts: FileFacts
}

export interface Skipped {
  path: string
  reason: Message
}

/** Each folder comes before its contents. */
export interface Tree {
  entries: TreeEntry[]
  skipped: Skipped[]
}

export function totalBytes(entries: readonly { facts: Pick<FileFacts, 'type' | 'size'> }[]): number {
  return entries.reduce((sum, { facts }) => sum + (facts.type === 'file' ? facts.size : 0), 0)
}
