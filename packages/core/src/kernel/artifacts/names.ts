// An artifact's file name is its id, and tells its kind and its owner. So a folder needs no index.
import { hash, randomBytes } from 'node:crypto'
import { type Caller, ownerTag } from '../calls/caller.ts'

export type Content = string | Uint8Array | AsyncIterable<string | Uint8Array>

export interface Naming {
  /** `label` is a kind and an extension, such as `stdout.txt`. */
  nameFor(owner: Caller, label: string, content: Content): string
  /** null for a name that is not one of ours. Such a file is the user's, and is neither served nor deleted. */
  parse(name: string): { kind: string; owner: string | null } | null
}

/** What 0.3.0 saved has no owner. */
const TIMED_NAME = /^\d{4}-\d\d-\d\dT[\d.]+Z-(?:(?<owner>[\da-f]{8})-)?[\da-f]{6}-(?<kind>\w+)\.\w+$/

export const byTime: Naming = {
  nameFor(owner, label) {
    const time = new Date().toISOString().replaceAll(':', '')
    return `${time}-${ownerTag(owner)}-${randomBytes(3).toString('hex')}-${label}`
  },
  parse(name) {
    const { kind, owner = null } = TIMED_NAME.exec(name)?.groups ?? {}
    return kind ? { kind, owner } : null
  },
}

/** The same picture is stored once, whoever takes it, and so has no owner. */
export const byPicture: Naming = {
  nameFor(_owner, _label, content) {
    if (!(content instanceof Uint8Array)) throw new Error('A picture is named by its bytes, so it cannot be streamed.')
    return `${hash('sha256', content).slice(0, 32)}.png`
  },
  parse: (name) => (/^[\da-f]{32}\.png$/.test(name) ? { kind: 'screenshot', owner: null } : null),
}
