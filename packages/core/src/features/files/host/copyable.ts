import type { Message } from '@droiddeck/messages'
import { folded, isHostName } from '../../../kernel/host-files/host-paths.ts'
import { below } from '../device/paths.ts'
import { messages } from '../messages.ts'
import type { Tree, TreeEntry } from '../tree.ts'

function whyNotPlain({ facts }: TreeEntry): Message | null {
  // A link could lead later files out of the destination.
  if (facts.type === 'link') return messages.skippedLink()
  return facts.type === 'other' ? messages.skippedSpecial() : null
}

/** The files and folders, whatever their names. The rest is added to `skipped`. */
export function plainEntries(top: string, tree: Tree): Tree {
  const plain: Tree = { entries: [], skipped: [...tree.skipped] }
  for (const entry of tree.entries) {
    const reason = whyNotPlain(entry)
    if (reason) plain.skipped.push({ path: below(top, ...entry.names), reason })
    else plain.entries.push(entry)
  }
  return plain
}

/** What of a device's folder this computer can have. The rest is added to `skipped`. */
export function copyableEntries(top: string, tree: Tree, platform = process.platform): Tree {
  const plain = plainEntries(top, tree)
  const copyable: Tree = { entries: [], skipped: plain.skipped }
  /** The device's spelling of each copied entry, by its folded path. */
  const taken = new Map<string, string>()
  const whyNot = ({ names }: TreeEntry): Message | null => {
    if (!names.every((name) => isHostName(name, platform))) return messages.skippedUnfitName()
    for (const depth of names.keys()) {
      const path = names.slice(0, depth + 1).join('/')
      const twin = taken.get(folded(path, platform)) ?? path
      if (twin !== path) return messages.skippedTwin({ path, twin })
    }
    return null
  }
  for (const entry of plain.entries) {
    const reason = whyNot(entry)
    const path = entry.names.join('/')
    if (reason) copyable.skipped.push({ path: below(top, path), reason })
    else {
      taken.set(folded(path, platform), path)
      copyable.entries.push(entry)
    }
  }
  return copyable
}
