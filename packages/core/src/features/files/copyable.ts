import { folded, isHostName } from '../../kernel/host-paths.ts'
import { below, type Tree, type TreeEntry } from './device-tree.ts'

/** What of a device's folder this computer can have. The rest is added to `skipped`. */
export function copyableEntries(top: string, tree: Tree, platform = process.platform): Tree {
  const copyable: Tree = { entries: [], skipped: [...tree.skipped] }
  /** By its folded path, the device's spelling of each that is copied. */
  const taken = new Map<string, string>()
  const whyNot = ({ names, facts }: TreeEntry): string | null => {
    if (!names.every((name) => isHostName(name, platform))) return 'This computer cannot have that name.'
    // A link could lead later files out of the destination.
    if (facts.type === 'link') return 'Links are not followed or copied.'
    if (facts.type === 'other') return 'It is neither a file nor a folder.'
    for (const depth of names.keys()) {
      const own = names.slice(0, depth + 1).join('/')
      const first = taken.get(folded(own, platform)) ?? own
      if (first !== own) return `This computer would take ${own} for ${first}.`
    }
    return null
  }
  for (const entry of tree.entries) {
    const [reason, path] = [whyNot(entry), entry.names.join('/')]
    if (reason) copyable.skipped.push({ path: below(top, path), reason })
    else {
      taken.set(folded(path, platform), path)
      copyable.entries.push(entry)
    }
  }
  return copyable
}
