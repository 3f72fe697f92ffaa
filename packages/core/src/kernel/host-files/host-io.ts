// Reading and writing files on this machine, with errors that name the file and the cause.

import { createHash, randomBytes } from 'node:crypto'
import { type FileHandle, mkdir, open, rename, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { formatBytes } from '@droiddeck/android'
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import { DroidDeckError, hostFileFailure } from '../error.ts'
import { messages } from '../messages.ts'

const READ_BYTES = 1024 * 1024
const LEAST_READ_BYTES = 16 * 1024

/** Names the file in whatever the file system throws. */
export async function onHostFile<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (cause) {
    throw (cause as NodeJS.ErrnoException).syscall ? hostFileFailure(path, cause) : cause
  }
}

/**
 * A chunk is valid until the next is asked for. One is read ahead meanwhile, so memory stays constant. `expectedBytes`
 * spares a folder of small files two large buffers and a read each.
 */
export async function* readChunks(
  path: string,
  signal: AbortSignal,
  expectedBytes = READ_BYTES,
): AsyncGenerator<Buffer> {
  const file = await onHostFile(path, () => open(path))
  const readInto = (buffer: Buffer): Promise<Buffer | Error> =>
    file.read(buffer, 0, buffer.length, null).then(
      ({ bytesRead }) => buffer.subarray(0, bytesRead),
      (cause) => hostFileFailure(path, cause),
    )
  const size = Math.max(LEAST_READ_BYTES, Math.min(expectedBytes, READ_BYTES))
  let filling = Buffer.allocUnsafeSlow(size)
  let spare = Buffer.allocUnsafeSlow(size)
  try {
    for (let next = readInto(filling); ; ) {
      const chunk = await next
      signal.throwIfAborted()
      if (chunk instanceof Error) throw chunk
      if (chunk.length === 0) return
      if (chunk.length === expectedBytes && chunk.length < size) return yield chunk
      ;[filling, spare] = [spare, filling]
      next = readInto(filling)
      yield chunk
    }
  } finally {
    await file.close()
  }
}

export async function sha256Of(path: string, signal: AbortSignal, count: (bytes: number) => void): Promise<string> {
  const hash = createHash('sha256')
  for await (const chunk of readChunks(path, signal)) {
    hash.update(chunk)
    count(chunk.length)
  }
  return hash.digest('hex')
}

/** Whether a target is to receive what is written, as for `cp`. `path` is `given` made absolute, which drops a last slash. */
export async function isMeantAsFolder(given: string, path: string): Promise<boolean> {
  return /[\\/]$/.test(given) || (await stat(path).catch(() => null))?.isDirectory() === true
}

/** With its parents. Windows refuses to make the top of a drive, although that is there. */
export async function ensureFolder(path: string): Promise<void> {
  if (dirname(path) !== path) await mkdir(path, { recursive: true })
}

/**
 * Gives a file its name only once `fill` has written all of it. Unless it was known to exist, a file that has appeared
 * under that name meanwhile is not replaced.
 */
export function writeWhole(
  { path, exists }: { path: string; exists: boolean },
  fill: (file: FileHandle) => Promise<unknown>,
): Promise<void> {
  const partial = join(dirname(path), `.droiddeck-${randomBytes(6).toString('hex')}.part`)
  return onHostFile(path, async () => {
    await ensureFolder(dirname(path))
    const old = exists ? await stat(path).catch(() => null) : null
    const file = await open(partial, 'wx', old ? old.mode & 0o777 : undefined)
    const made = [partial]
    try {
      // Otherwise a power cut after the rename could cost both the old file and the new.
      await fill(file)
        .then(() => old && file.datasync())
        .finally(() => file.close())
      if (!exists) {
        await (await open(path, 'wx')).close()
        made.push(path)
      }
      await rename(partial, path)
    } catch (error) {
      // Windows may refuse the rename while a virus scanner has the file open. That failure is the one to report.
      await Promise.allSettled(made.map((one) => rm(one)))
      throw error
    }
  })
}

export const textDecoderFor = (firstBytes: Uint8Array): TextDecoder =>
  new TextDecoder(getBOMEncoding(firstBytes) ?? 'utf-8')

/** Opening a pipe could wait for ever. */
export async function requireFile(path: string, maxBytes: number): Promise<void> {
  const facts = await onHostFile(path, () => stat(path))
  if (!facts.isFile()) throw new DroidDeckError('LOCAL_FILE_FAILED', messages.notRegularFile({ path }))
  if (facts.size <= maxBytes) return
  throw new DroidDeckError('LIMIT_EXCEEDED', messages.fileTooLarge({ path, size: formatBytes(maxBytes) }))
}
