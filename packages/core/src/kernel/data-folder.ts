import { randomBytes } from 'node:crypto'
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { showInvisible } from '@droiddeck/android'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { lock } from 'proper-lockfile'
import writeFileAtomic from 'write-file-atomic'
import type { z } from 'zod'
import { DroidDeckError, storageFailure } from './error.ts'

/** The count bounds the time to look through a folder, which is done at every save. */
const MAX_KEPT = { bytes: 512 * 1024 * 1024, files: 10_000 }

/** Logs and command output can hold secrets, so only the user may enter. */
export async function createPrivateFolder(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true, mode: 0o700 })
  } catch (cause) {
    throw storageFailure(`Cannot create the folder ${path}`, cause)
  }
}

/** Keeps the files that we made, known by their names, within a size and a count. */
export async function removeOldest(folder: string, ours: RegExp, most = MAX_KEPT): Promise<void> {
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

/** Saves output that does not fit a result, and gives its path. The oldest such files make room for it. */
export async function saveOutput(dataDir: string, suffix: string, data: string | Buffer): Promise<string> {
  const folder = join(dataDir, 'outputs')
  const name = `${new Date().toISOString().replaceAll(':', '')}-${randomBytes(3).toString('hex')}-${suffix}`
  try {
    await createPrivateFolder(folder)
    await writeFileAtomic(join(folder, name), data, { mode: 0o600, fsync: false })
    await removeOldest(folder, /^\d{4}-[\d.TZ-]+-[\da-f]{6}-\w+\.(txt|bin|png)$/)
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
      const release = await lock(this.#path, {
        realpath: false,
        stale: 5000,
        retries: { retries: 60, minTimeout: 10, maxTimeout: 200, randomize: true },
        // The default throws outside any call. A lock goes stale only if this process stood still for seconds.
        onCompromised: (error) => console.error(`DroidDeck: lost the lock on ${this.#path}.`, error),
      })
      try {
        const content = await make()
        await writeFileAtomic(this.#path, `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600 })
        return content
      } finally {
        await release()
      }
    } catch (cause) {
      throw storageFailure(`Cannot write ${this.#path}`, cause)
    }
  }
}
