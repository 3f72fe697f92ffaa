// The names that a folder's contents get in a download. A name that cannot stay is changed, so that every file arrives.
import { posix } from 'node:path'
import { folded, isHostName } from '../../../kernel/host-files/host-paths.ts'
import { below } from '../device/paths.ts'
import type { TreeEntry } from '../tree.ts'

/** Unzipping on Windows would take a backslash for a separator, and `C:` for a drive. */
const UNFIT_IN_ZIP = /[\\:]/g
const UNFIT_ON_WINDOWS = /[<>"|?*\p{Cc}]|[. ]$/gu
/** With a number and an extension, a stem this long stays within a name's 255 bytes. */
const MAX_STEM_BYTES = 200
const MAX_EXTENSION_BYTES = 40

export interface Renamed {
  /** On the device. */
  path: string
  /** Its path in the download. */
  name: string
}

function numbered(name: string, number: number): string {
  const dotted = posix.extname(name)
  const extension = Buffer.byteLength(dotted) > MAX_EXTENSION_BYTES ? '' : dotted
  const stem = name.slice(0, name.length - extension.length)
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(MAX_STEM_BYTES))
  return `${stem.slice(0, read)}${number > 1 ? ` (${number})` : ''}${extension}`
}

function fitted(name: string, platform: NodeJS.Platform): string {
  const forZip = name.replace(UNFIT_IN_ZIP, '_')
  if (isHostName(forZip, platform)) return forZip
  const plain = numbered(forZip.replace(UNFIT_ON_WINDOWS, '_'), 1)
  // What is still unfit is the name of one of Windows's devices, such as NUL.
  return isHostName(plain, platform) ? plain : `_${plain}`
}

/** The new name of each of one folder's entries that needs one. Those that can keep theirs have the first claim. */
function changedNames(names: readonly string[], platform: NodeJS.Platform): Map<string, string> {
  const taken = new Set<string>()
  const claim = (name: string): boolean => {
    const key = folded(name, platform)
    const isFree = !taken.has(key)
    taken.add(key)
    return isFree
  }
  const changed = new Map<string, string>()
  const lastNumbers = new Map<string, number>()
  for (const name of names.filter((own) => fitted(own, platform) !== own || !claim(own))) {
    const wanted = fitted(name, platform)
    let number = lastNumbers.get(wanted) ?? 1
    while (!claim(numbered(wanted, number))) number++
    lastNumbers.set(wanted, number)
    changed.set(name, numbered(wanted, number))
  }
  return changed
}

/** `entries` has each folder before its contents. Gives each entry's names in the download, and the changes. */
export function downloadNames(
  top: string,
  entries: readonly TreeEntry[],
  platform = process.platform,
): { namesOf(entry: TreeEntry): string[]; renamed: Renamed[] } {
  const byPath = new Map<string, string[]>()
  const renamed: Renamed[] = []
  for (const [parent, children] of Map.groupBy(entries, ({ names }) => names.slice(0, -1).join('/'))) {
    const ownNames = children.flatMap(({ names }) => names.slice(-1))
    const changed = changedNames(ownNames, platform)
    for (const name of ownNames) {
      const path = parent ? `${parent}/${name}` : name
      const names = [...(byPath.get(parent) ?? []), changed.get(name) ?? name]
      byPath.set(path, names)
      if (changed.has(name)) renamed.push({ path: below(top, path), name: names.join('/') })
    }
  }
  return { namesOf: ({ names }) => byPath.get(names.join('/')) ?? names, renamed }
}
