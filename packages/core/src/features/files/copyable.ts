import { folded, isHostName } from '../../kernel/host-files/host-paths.ts'
import { below, type Tree, type TreeEntry } from './device-tree.ts'

function whyNotPlain({ facts }: TreeEntry): string | null {
  // A link could lead later files out of the destination.
  if (facts.type === 'link') return 'Links are not followed or copied.'
  return facts.type === 'other' ? 'It is neither a file nor a folder.' : null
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
  /** By its folded path, the device's spelling of each that is copied. */
  const taken = new Map<string, string>()
  const whyNot = ({ names }: TreeEntry): string | null => {
    if (!names.every((name) => isHostName(name, platform))) return 'This computer cannot have that name.'
    for (const depth of names.keys()) {
      const own = names.slice(0, depth + 1).join('/')
      const first = taken.get(folded(own, platform)) ?? own
      if (first !== own) return `This computer would take ${own} for ${first}.`
    }
    return null
  }
  for (const entry of plain.entries) {
    const [reason, path] = [whyNot(entry), entry.names.join('/')]
    if (reason) copyable.skipped.push({ path: below(top, path), reason })
    else {
      taken.set(folded(path, platform), path)
      copyable.entries.push(entry)
    }
  }
  return copyable
}
