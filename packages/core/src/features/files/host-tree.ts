import type { Stats } from 'node:fs'
import { lstat, readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { DroidDeckError } from '../../kernel/error.ts'
import { onHostFile } from '../../kernel/host-io.ts'
import { MAX_TREE_ENTRIES, type Skipped, type TreeEntry } from './device-tree.ts'

/** The top itself comes first, with no names. A link under it is not followed, since it may lead anywhere. */
export async function walkHost(
  top: string,
  signal: AbortSignal,
  isLocked: (path: string) => boolean = () => false,
): Promise<{ entries: TreeEntry[]; skipped: Skipped[] }> {
  const [entries, skipped] = [[] as TreeEntry[], [] as Skipped[]]
  const visit = async (names: string[], found: Stats): Promise<void> => {
    signal.throwIfAborted()
    const path = join(top, ...names)
    if (entries.length + skipped.length > MAX_TREE_ENTRIES) {
      throw new DroidDeckError('LIMIT_EXCEEDED', `${top} holds over 100,000 entries. Take a part of it at a time.`)
    }
    if (isLocked(path)) {
      skipped.push({ path, reason: 'DroidDeck has it in use.' })
      return
    }
    if (!found.isFile() && !found.isDirectory()) {
      const reason = found.isSymbolicLink() ? 'Links are not followed or copied.' : 'It is neither a file nor a folder.'
      skipped.push({ path, reason })
      return
    }
    const type = found.isFile() ? 'file' : 'directory'
    entries.push({ names, facts: { type, mode: found.mode & 0o777, size: found.size, modified: found.mtimeMs / 1000 } })
    if (type === 'file') return
    for (const name of (await onHostFile(path, () => readdir(path))).sort()) {
      await visit([...names, name], await onHostFile(join(path, name), () => lstat(join(path, name))))
    }
  }
  await visit([], await onHostFile(top, () => stat(top)))
  if (entries.length === 0) throw new DroidDeckError('LOCAL_FILE_FAILED', `Cannot send ${top}. ${skipped[0]?.reason}`)
  return { entries, skipped }
}
