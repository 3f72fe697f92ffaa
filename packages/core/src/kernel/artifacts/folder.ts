import { randomBytes } from 'node:crypto'
import { lstat, readdir, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { createPrivateFolder } from '../data-folder.ts'
import type { Presence } from '../store/presence.ts'
import type { Content, Naming } from './names.ts'

export interface Quota {
  bytes: number
  /** It bounds the time to look through the folder. */
  files: number
}

export interface StoredFiles {
  files: number
  bytes: number
}

export const totalOf = (files: readonly { bytes: number }[]): StoredFiles => ({
  files: files.length,
  bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
})

/** A full folder takes 0.3 s to look through, so that is done only when this share of the quota has been added. */
const SWEEP_SHARE = 0.01
/** The first part names the process that writes. */
const PARTIAL_NAME = /^\.droiddeck-(\w+)-[\da-f]{12}\.part$/
/** A process with another data folder may share `screenshotDir`. It looks dead from here, but its writes are quick. */
const ABANDONED_MS = 10_000

/** A folder that several processes fill without a lock. Its oldest artifacts go when it is over its quota. */
export class ArtifactFolder {
  readonly path: string
  readonly naming: Naming
  readonly #quota: Quota
  readonly #presence: Presence
  /** What this process has added since it last looked. It starts full, so that the first write looks. */
  #added: Quota

  constructor(path: string, naming: Naming, quota: Quota, presence: Presence) {
    this.path = path
    this.naming = naming
    this.#quota = quota
    this.#presence = presence
    this.#added = quota
  }

  /** The file gets its name only once it is whole. Gives its size. */
  async write(name: string, content: Content, signal?: AbortSignal): Promise<number> {
    const partial = join(this.path, `.droiddeck-${this.#writer()}-${randomBytes(6).toString('hex')}.part`)
    await createPrivateFolder(this.path)
    try {
      await writeFile(partial, content, { mode: 0o600, flag: 'wx', signal })
      const { size } = await lstat(partial)
      await rename(partial, join(this.path, name))
      await this.#makeRoom(name, size)
      return size
    } catch (error) {
      // The failure of the write is the one to report.
      await this.#remove(partial)
      throw error
    }
  }

  /** Removes the unfinished files of processes that were killed. */
  async removeAbandoned(): Promise<void> {
    for (const { name, modifiedAt } of await this.#list((name) => PARTIAL_NAME.test(name))) {
      const [, writer = ''] = PARTIAL_NAME.exec(name) ?? []
      const isAbandoned = Date.now() - modifiedAt > ABANDONED_MS && !this.#presence.isAlive(writer)
      if (isAbandoned) await this.#remove(join(this.path, name))
    }
  }

  /** The artifacts that were saved before a time. With null, all. */
  async savedBefore(before: number | null): Promise<{ path: string; bytes: number }[]> {
    const all = await this.#list((name) => this.naming.parse(name) !== null)
    return all
      .filter(({ modifiedAt }) => before === null || modifiedAt < before)
      .map(({ name, bytes }) => ({ path: join(this.path, name), bytes }))
  }

  #writer(): string {
    try {
      return this.#presence.claim()
    } catch {
      // The data folder cannot be written, but this folder may lie elsewhere.
      return 'unknown'
    }
  }

  /** The newest file stays whatever its size, since its caller is about to be told where it is. */
  async #makeRoom(newest: string, size: number): Promise<void> {
    const quota = this.#quota
    this.#added = { bytes: this.#added.bytes + size, files: this.#added.files + 1 }
    if (Math.max(this.#added.bytes / quota.bytes, this.#added.files / quota.files) < SWEEP_SHARE) return
    this.#added = { bytes: 0, files: 0 }
    await this.removeAbandoned()
    const others = await this.#list((name) => name !== newest && this.naming.parse(name) !== null)
    const kept = { bytes: size, files: 1 }
    for (const { name, bytes } of others.sort((a, b) => b.modifiedAt - a.modifiedAt)) {
      kept.bytes += bytes
      kept.files++
      if (kept.bytes > quota.bytes || kept.files > quota.files) await this.#remove(join(this.path, name))
    }
  }

  /** The folder may not be there yet, and another process may remove a file after it was listed. */
  async #list(matches: (name: string) => boolean): Promise<{ name: string; bytes: number; modifiedAt: number }[]> {
    const names = (await readdir(this.path).catch(() => [])).filter(matches)
    const files = names.map((name) =>
      lstat(join(this.path, name)).then(
        ({ size, mtimeMs }) => ({ name, bytes: size, modifiedAt: mtimeMs }),
        () => null,
      ),
    )
    return (await Promise.all(files)).filter((file) => file !== null)
  }

  /** Windows keeps a file that a viewer has open. It goes at a later sweep. */
  #remove(path: string): Promise<void> {
    return rm(path).catch(() => undefined)
  }
}
