// Copies of APKs. A copy is what gets looked at, approved and installed, so a build that runs meanwhile changes nothing.

import { createHash, randomUUID } from 'node:crypto'
import { type FileHandle, open, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { Context } from '../../kernel/calls/context.ts'
import { byteCounter, type Work } from '../../kernel/calls/work.ts'
import { DroidDeckError, storageFailure } from '../../kernel/error.ts'
import { onHostFile, readChunks } from '../../kernel/host-files/host-io.ts'
import { lockedFiles, resolveLinks } from '../../kernel/policy/host-files.ts'
import type { Device } from '../devices/index.ts'
import { notOnDevice, Receiver, withFiles } from '../files/index.ts'
import type { BuildsServices } from './feature.ts'

/** A zip without the 64-bit extension ends here, and Android installs no other. */
const MAX_FILE_BYTES = 4 * 1024 ** 3

export interface FileCopy {
  sha256: string
  bytes: number
  path: string
  /** Where it came from, for messages. */
  source: string
}

async function copyInto(
  folder: string,
  source: string,
  fill: (file: FileHandle, see: (data: Buffer) => void) => Promise<void>,
): Promise<FileCopy> {
  const [path, hash] = [join(folder, randomUUID()), createHash('sha256')]
  let bytes = 0
  try {
    const file = await open(path, 'wx', 0o600)
    await fill(file, (data) => {
      hash.update(data)
      bytes += data.length
    }).finally(() => file.close())
  } catch (cause) {
    throw (cause as NodeJS.ErrnoException).syscall
      ? storageFailure(`Cannot keep a copy of ${source} in the data folder`, cause)
      : cause
  }
  return { sha256: hash.digest('hex'), bytes, path, source }
}

function checkedSize(path: string, isFile: boolean, size: number): number {
  if (!isFile)
    throw new DroidDeckError('APK_INVALID', `${path} is not a file. Give the APK itself, or a list of splits.`)
  if (size > MAX_FILE_BYTES) throw new DroidDeckError('LIMIT_EXCEEDED', `${path} is over 4 GB, which no APK is.`)
  return size
}

export async function copyFromHost(
  paths: readonly string[],
  work: Work & Context<BuildsServices>,
): Promise<FileCopy[]> {
  const isLocked = await lockedFiles(work.services.config.dataDir)
  let total = 0
  for (const path of paths) {
    if (isLocked(await resolveLinks(path))) throw new DroidDeckError('APK_INVALID', `${path} is DroidDeck's own store.`)
    const facts = await onHostFile(path, () => stat(path))
    total += checkedSize(path, facts.isFile(), facts.size)
  }
  const [folder, count, copies] = [await work.temporaryFolder(), byteCounter(work, 'reading', total), [] as FileCopy[]]
  for (const path of paths) {
    const copy = await copyInto(folder, path, async (file, see) => {
      for await (const chunk of readChunks(path, work.signal)) {
        const written = file.writeFile(chunk)
        see(chunk)
        await written
        count(chunk.length)
      }
    })
    copies.push(copy)
  }
  return copies
}

export function copyFromDevice(device: Device, paths: readonly string[], work: Work): Promise<FileCopy[]> {
  return withFiles(device, work, async ({ sync }) => {
    let total = 0
    for (const path of paths) {
      const { type, size } = (await sync.stat(path)) ?? notOnDevice(path)
      total += checkedSize(path, type === 'file' || type === 'link', size)
    }
    const [folder, count, copies] = [
      await work.temporaryFolder(),
      byteCounter(work, 'keeping', total),
      [] as FileCopy[],
    ]
    const receiver = new Receiver()
    for (const path of paths) {
      const copy = await copyInto(folder, path, (file, see) =>
        receiver.receive(sync, path, file, (data) => {
          see(data)
          count(data.length)
        }),
      )
      copies.push(copy)
    }
    return copies
  })
}
