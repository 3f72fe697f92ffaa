import type { Stats } from 'node:fs'
import { lstat, readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { DroidDeckError } from '../../kernel/error.ts'
import { onHostFile } from '../../kernel/host-files/host-io.ts'
import { checkTreeSize, type Skipped, type Tree, type TreeEntry } from './device-tree.ts'

/** The top itself comes first, with no names. A link under it is not followed, since it may lead anywhere. */
export async function walkHost(
  top: string,
  signal: AbortSignal,
  isLocked: (path: string) => boolean = () => false,
): Promise<Tree> {
  const [entries, skipped] = [[] as TreeEntry[], [] as Skipped[]]
  let listed = 0
  const visit = async (names: string[], found: Stats): Promise<void> => {
    signal.throwIfAborted()
    const path = join(top, ...names)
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
    const inside = (await onHostFile(path, () => readdir(path))).sort()
    listed += inside.length
    checkTreeSize(top, listed)
    const look = async (name: string): Promise<[string, Stats]> => [
      name,
      await onHostFile(join(path, name), () => lstat(join(path, name))),
    ]
    for (const [name, facts] of await Promise.all(inside.map(look))) await visit([...names, name], facts)
  }
  await visit([], await onHostFile(top, () => stat(top)))
  if (entries.length === 0) throw new DroidDeckError('LOCAL_FILE_FAILED', `Cannot send ${top}. ${skipped[0]?.reason}`)
  return { entries, skipped }
}
