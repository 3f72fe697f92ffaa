import { mkdir, readFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { showInvisible } from '@droiddeck/android'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import writeFileAtomic from 'write-file-atomic'
import type { z } from 'zod'
import { DroidDeckError, storageFailure } from './error.ts'
import { takeTurn } from './locks/turns.ts'
import { messages } from './messages.ts'

/** Logs and command output can hold secrets, so only the user may enter. */
export async function createPrivateFolder(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true, mode: 0o700 })
  } catch (cause) {
    throw storageFailure(messages.cannotCreateFolder({ path }), cause)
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
        throw new DroidDeckError('STORAGE_FAILED', messages.fromNewerRelease({ path: this.#path }))
      }
      return this.#schema.parse(document)
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return this.#empty
      // JSON.parse quotes the place at fault, with its line breaks and indents.
      if (cause instanceof SyntaxError) cause.message = showInvisible(cause.message.replace(/[ \t\r\n]+/g, ' '))
      throw storageFailure(messages.unreadable({ path: this.#path }), cause)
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
      throw storageFailure(messages.cannotWrite({ path: this.#path }), cause)
    }
  }
}
