import { randomBytes } from 'node:crypto'
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { showInvisible } from '@droiddeck/android'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import writeFileAtomic from 'write-file-atomic'
import type { z } from 'zod'
import { DroidDeckError, storageFailure } from './error.ts'
import { takeTurn } from './locks/turns.ts'

/** The count bounds the time to look through a folder. */
const MAX_KEPT = { bytes: 512 * 1024 * 1024, files: 10_000 }
/** A full folder takes 0.3 s to look through, so that is done only when this share of it has been added. */
const SWEEP_SHARE = 0.01
/** By folder, what this process has saved there since it last looked. */
const savedSinceSweep = new Map<string, { bytes: number; files: number }>()

/** Logs and command output can hold secrets, so only the user may enter. */
export async function createPrivateFolder(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true, mode: 0o700 })
  } catch (cause) {
    throw storageFailure(`Cannot create the folder ${path}`, cause)
  }
}

async function removeOldest(folder: string, ours: RegExp, most: typeof MAX_KEPT): Promise<void> {
  const paths = (await readdir(folder)).filter((name) => ours.test(name)).map((name) => join(folder, name))
  // Another process that shares the folder may have removed a file since it was listed.
  const files = await Promise.all(paths.map(async (path) => ({ path, facts: await stat(path).catch(() => null) })))
  const newestFirst = files.sort((a, b) => (b.facts?.mtimeMs ?? 0) - (a.facts?.mtimeMs ?? 0))
  let bytes = 0
  for (const [newer, { path, facts }] of newestFirst.entries()) {
    bytes += facts?.size ?? 0
    // Windows keeps a file that a viewer has open. It goes at a later save.
    if (bytes > most.bytes || newer >= most.files) await rm(path).catch(() => undefined)
  }
}

/** Saves a file in a folder in which those that we made, known by their names, are kept within a size and a count. */
export async function saveAmong(ours: RegExp, path: string, data: string | Buffer, most = MAX_KEPT): Promise<void> {
  const folder = dirname(path)
  await createPrivateFolder(folder)
  await writeFileAtomic(path, data, { mode: 0o600, fsync: false })
  const before = savedSinceSweep.get(folder) ?? most
  const saved = { bytes: before.bytes + Buffer.byteLength(data), files: before.files + 1 }
  const isDue = Math.max(saved.bytes / most.bytes, saved.files / most.files) >= SWEEP_SHARE
  savedSinceSweep.set(folder, isDue ? { bytes: 0, files: 0 } : saved)
  if (isDue) await removeOldest(folder, ours, most)
}

/** Saves output that does not fit a result, and gives its path. The oldest such files make room for it. */
export async function saveOutput(dataDir: string, suffix: string, data: string | Buffer): Promise<string> {
  const folder = join(dataDir, 'outputs')
  const name = `${new Date().toISOString().replaceAll(':', '')}-${randomBytes(3).toString('hex')}-${suffix}`
  try {
    await saveAmong(/^\d{4}-[\d.TZ-]+-[\da-f]{6}-\w+\.(txt|bin|png)$/, join(folder, name), data)
    return join(folder, name)
  } catch (cause) {
    throw storageFailure(`The command ran, but its output could not be saved in ${folder}`, cause)
  }
}

/** A JSON document that several processes may share. One that is damaged or from a newer release is never overwritten. */
export class JsonFile<Content extends { version: number }> {
  readonly #path: string
  readonly #schema: z.ZodType<Content>
  readonly #empty: Content

  constructor(path: string, schema: z.ZodType<Content>, empty: Content) {
    this.#path = path
    this.#schema = schema
    this.#empty = empty
  }

  async read(): Promise<Content> {
    try {
      const document: unknown = JSON.parse(legacyHookDecode(await readFile(this.#path), 'utf-8'))
      if (Number(Object(document).version) > this.#empty.version) {
        throw new DroidDeckError('STORAGE_FAILED', `${this.#path} is from a newer DroidDeck. Upgrade to open it.`)
      }
      return this.#schema.parse(document)
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return this.#empty
      // JSON.parse quotes the place at fault, with its line breaks and indents.
      if (cause instanceof SyntaxError) cause.message = showInvisible(cause.message.replace(/[ \t\r\n]+/g, ' '))
      throw storageFailure(`${this.#path} cannot be read, and is left as it is. Mend it or move it away`, cause)
    }
  }

  update(change: (content: Content) => Content): Promise<Content> {
    return this.#write(async () => change(await this.read()))
  }

  /** For a copy of what is kept elsewhere. Damage to it loses nothing, so only a newer release's is spared. */
  replace(make: () => Content): Promise<Content> {
    return this.#write(async () => {
      await this.read().catch((error: Error) => (error.cause ? null : Promise.reject(error)))
      return make()
    })
  }

  async #write(make: () => Promise<Content>): Promise<Content> {
    try {
      await createPrivateFolder(dirname(this.#path))
      const turn = await takeTurn(this.#path)
      try {
        const content = await make()
        await writeFileAtomic(this.#path, `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600 })
        return content
      } finally {
        turn.release()
      }
    } catch (cause) {
      throw storageFailure(`Cannot write ${this.#path}`, cause)
    }
  }
}
