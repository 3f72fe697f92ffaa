// Copies of APKs. A copy is what gets looked at, approved and installed, so a build that runs meanwhile changes nothing.

import { createHash, randomUUID } from 'node:crypto'
import { type FileHandle, open, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { Context } from '../../../kernel/calls/context.ts'
import { byteCounter, type Work } from '../../../kernel/calls/work.ts'
import { DroidDeckError, storageFailure } from '../../../kernel/error.ts'
import { onHostFile, readChunks } from '../../../kernel/host-files/host-io.ts'
import { lockedFiles, resolveLinks } from '../../../kernel/policy/host-files.ts'
import type { Device } from '../../devices/index.ts'
import { notOnDevice, Receiver, withFiles } from '../../files/index.ts'
import type { FileCopy } from '../build.ts'
import { messages } from './messages.ts'

/** A zip without the 64-bit extension ends here, and Android installs no other. */
const MAX_FILE_BYTES = 4 * 1024 ** 3

async function copyInto(
  folder: string,
  source: string,
  fill: (file: FileHandle, onData: (data: Buffer) => void) => Promise<void>,
): Promise<FileCopy> {
  const path = join(folder, randomUUID())
  const hash = createHash('sha256')
  let bytes = 0
  try {
    const file = await open(path, 'wx', 0o600)
    await fill(file, (data) => {
      hash.update(data)
      bytes += data.length
    }).finally(() => file.close())
  } catch (cause) {
    throw (cause as NodeJS.ErrnoException).syscall ? storageFailure(messages.cannotCopy({ source }), cause) : cause
  }
  return { sha256: hash.digest('hex'), bytes, path, source }
}

function checkedSize(path: string, isFile: boolean, size: number): number {
  if (!isFile) throw new DroidDeckError('APK_INVALID', messages.notAFile({ path }))
  if (size > MAX_FILE_BYTES) throw new DroidDeckError('LIMIT_EXCEEDED', messages.tooLarge({ path }))
  return size
}

export async function copyFromHost(paths: readonly string[], work: Work & Context): Promise<FileCopy[]> {
  const isLocked = await lockedFiles(work.services.config.dataDir)
  let total = 0
  for (const path of paths) {
    if (isLocked(await resolveLinks(path))) throw new DroidDeckError('APK_INVALID', messages.isOwnStore({ path }))
    const facts = await onHostFile(path, () => stat(path))
    total += checkedSize(path, facts.isFile(), facts.size)
  }
  const folder = await work.temporaryFolder()
  const count = byteCounter(work, 'reading', total)
  const copies: FileCopy[] = []
  for (const path of paths) {
    const copy = await copyInto(folder, path, async (file, onData) => {
      for await (const chunk of readChunks(path, work.signal)) {
        const written = file.writeFile(chunk)
        onData(chunk)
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
    const folder = await work.temporaryFolder()
    const count = byteCounter(work, 'keeping', total)
    const copies: FileCopy[] = []
    const receiver = new Receiver()
    for (const path of paths) {
      const copy = await copyInto(folder, path, (file, onData) =>
        receiver.receive(sync, path, file, (data) => {
          onData(data)
          count(data.length)
        }),
      )
      copies.push(copy)
    }
    return copies
  })
}
