import type { Stats } from 'node:fs'
import { lstat, readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { sentences } from '@droiddeck/messages'
import { DroidDeckError } from '../../../kernel/error.ts'
import { onHostFile } from '../../../kernel/host-files/host-io.ts'
import { messages } from '../messages.ts'
import { MAX_TREE_ENTRIES, type Skipped, type Tree, type TreeEntry } from '../tree.ts'

interface WalkOptions {
  /** Tells the files to skip because this process must not open them. */
  isLocked?(path: string): boolean
  /** For a staging folder, whose path would mean nothing to the person. */
  isUpload?: boolean
}

/** The top itself comes first, with no names. A link under it is not followed, since it may lead anywhere. */
export async function walkHost(
  top: string,
  signal: AbortSignal,
  { isLocked, isUpload }: WalkOptions = {},
): Promise<Tree> {
  const entries: TreeEntry[] = []
  const skipped: Skipped[] = []
  let listed = 0
  const visit = async (names: string[], found: Stats): Promise<void> => {
    signal.throwIfAborted()
    const path = join(top, ...names)
    if (isLocked?.(path)) {
      skipped.push({ path, reason: messages.skippedInUse() })
      return
    }
    if (!found.isFile() && !found.isDirectory()) {
      const reason = found.isSymbolicLink() ? messages.skippedLink() : messages.skippedSpecial()
      skipped.push({ path, reason })
      return
    }
    const type = found.isFile() ? 'file' : 'directory'
    entries.push({ names, facts: { type, mode: found.mode & 0o777, size: found.size, modified: found.mtimeMs / 1000 } })
    if (type === 'file') return
    const inside = (await onHostFile(path, () => readdir(path))).sort()
    listed += inside.length
    if (listed > MAX_TREE_ENTRIES) {
      throw new DroidDeckError(
        'LIMIT_EXCEEDED',
        isUpload ? messages.uploadTooLarge() : messages.treeTooLarge({ path: top }),
      )
    }
    const look = async (name: string): Promise<[string, Stats]> => [
      name,
      await onHostFile(join(path, name), () => lstat(join(path, name))),
    ]
    for (const [name, facts] of await Promise.all(inside.map(look))) await visit([...names, name], facts)
  }
  await visit([], await onHostFile(top, () => stat(top)))
  if (entries.length > 0) return { entries, skipped }
  throw new DroidDeckError('LOCAL_FILE_FAILED', sentences(messages.cannotSend({ path: top }), skipped[0]?.reason))
}
