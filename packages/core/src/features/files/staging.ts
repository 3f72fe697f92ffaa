import { randomUUID } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { mkdir, realpath, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Readable } from 'node:stream'
import { DroidDeckError } from '../../kernel/error.ts'
import { onHostFile, writeWhole } from '../../kernel/host-files/host-io.ts'
import { isHostName, isInside } from '../../kernel/host-files/host-paths.ts'
import { hideStagingFolder } from '../../kernel/host-files/staged-paths.ts'
import type { Presence } from '../../kernel/store/presence.ts'
import { walkHost } from './host/walk.ts'
import { messages } from './messages.ts'

/** Folders in which files wait on their way between a browser and a tool, which takes host paths. */
export class Staging {
  readonly #presence: Presence
  readonly #folders = new Map<string, { folder: string; signal: AbortSignal }>()

  constructor(presence: Presence) {
    this.#presence = presence
  }

  /** The folder lasts until the signal aborts, so a page that is closed leaves nothing behind. */
  async open(signal: AbortSignal): Promise<{ id: string; folder: string }> {
    const id = randomUUID()
    const folder = await realpath(await this.#presence.temporaryFolder())
    const stopHiding = hideStagingFolder(folder)
    const close = (): void => {
      this.#folders.delete(id)
      // What cannot be removed now goes with the process's own folder.
      rm(folder, { recursive: true, force: true, maxRetries: 3 })
        .catch(() => undefined)
        .finally(stopHiding)
    }
    this.#folders.set(id, { folder, signal })
    if (signal.aborted) close()
    else signal.addEventListener('abort', close)
    return { id, folder }
  }

  /** What aborts when the transfer that holds this path ends. null if none does. */
  endOf(path: string): AbortSignal | null {
    return [...this.#folders.values()].find(({ folder }) => isInside(folder, path))?.signal ?? null
  }

  holds(path: string): boolean {
    return this.endOf(path) !== null
  }

  /** `name` has a slash between its parts, and one at its end for a folder. */
  async write(id: string, name: string, body: AsyncIterable<Buffer>): Promise<void> {
    const path = this.#pathOf(id, name.replace(/\/$/, ''))
    if (name.endsWith('/')) await onHostFile(path, () => mkdir(path, { recursive: true }))
    else {
      await writeWhole({ path, exists: false }, async (file) => {
        for await (const chunk of body) await file.writeFile(chunk)
      })
    }
  }

  /** A file as it is, or a folder as a zip. A pull into staging has given its contents names that a zip can have. */
  async read(id: string, name: string, signal: AbortSignal): Promise<Readable> {
    const path = this.#pathOf(id, name)
    const [top, ...entries] = (await walkHost(path, signal)).entries
    if (top?.facts.type === 'file') return createReadStream(path)
    const zip = new (await import('yazl')).ZipFile()
    const output = zip.outputStream as Readable
    zip.on('error', (error) => output.destroy(error))
    for (const { names, facts } of entries) {
      const inZip = names.join('/')
      if (facts.type === 'file') zip.addFile(join(path, ...names), inZip, { compress: false })
      else zip.addEmptyDirectory(inZip)
    }
    zip.end()
    return output
  }

  #pathOf(id: string, name: string): string {
    const folder = this.#folders.get(id)?.folder
    const names = name.split('/')
    if (!folder) throw new DroidDeckError('HANDLE_NOT_FOUND', messages.transferEnded())
    if (!names.every((part) => isHostName(part))) throw new DroidDeckError('ARGS_INVALID', messages.unfitName({ name }))
    return join(folder, ...names)
  }
}
