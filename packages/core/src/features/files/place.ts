// Putting files on a device. They are sent under a temporary name and then moved, because adbd deletes the old file first.
import { randomBytes } from 'node:crypto'
import { posix } from 'node:path'
import { commands } from '@droiddeck/android'
import { nothingChanged } from '../../kernel/error.ts'
import { byteCounter } from '../../kernel/work.ts'
import type { DeviceService } from '../devices/service.ts'
import { below, type DeviceFiles, runOnFile, type TreeEntry, totalBytes } from './device-tree.ts'

/** Quoting can make a path four times as long, and adb takes 65,000 bytes. */
const BATCH_BYTES = 14_000

export interface Placement {
  target: string
  /** The top first, with no names. */
  entries: readonly TreeEntry[]
  /** The folders, by their joined names, that the device has already. The top is ''. */
  existingFolders: ReadonlySet<string>
  read(entry: TreeEntry): AsyncIterable<Buffer> | Iterable<Buffer>
}

function* batches(paths: readonly string[]): Generator<string[]> {
  let [batch, bytes] = [[] as string[], 0]
  for (const path of paths) {
    if (bytes > BATCH_BYTES) {
      yield batch
      ;[batch, bytes] = [[], 0]
    }
    batch.push(path)
    bytes += Buffer.byteLength(path) + 3
  }
  if (batch.length > 0) yield batch
}

async function send(files: DeviceFiles, stage: string, { target, entries, read }: Placement): Promise<number> {
  const count = byteCounter(files.work, 'sending', totalBytes(entries))
  let bytes = 0
  async function* counting(entry: TreeEntry): AsyncGenerator<Buffer> {
    count(0)
    for await (const chunk of read(entry)) {
      yield chunk
      bytes += chunk.length
      count(chunk.length)
    }
  }
  const folders = entries.filter(({ facts }) => facts.type === 'directory').map(({ names }) => below(stage, ...names))
  for (const batch of batches(folders)) {
    await runOnFile(files, target, commands.makeFolders(batch))
    count(0)
  }
  for (const entry of entries.filter(({ facts }) => facts.type === 'file')) {
    const facts = { ...entry.facts, shownAs: below(target, ...entry.names) }
    await files.sync.push(below(stage, ...entry.names), facts, counting(entry))
  }
  return bytes
}

/** Moves each thing whose folder was there before. A new folder takes its contents along. */
async function merge(
  files: DeviceFiles,
  stage: string,
  { target, entries, existingFolders }: Placement,
): Promise<void> {
  const parentOf = ({ names }: TreeEntry): string => names.slice(0, -1).join('/')
  const moving = entries.filter(
    (entry) => existingFolders.has(parentOf(entry)) && !existingFolders.has(entry.names.join('/')),
  )
  files.work.done(`Some of the files in ${target} may have been replaced already.`)
  for (const [parent, children] of Map.groupBy(moving, parentOf)) {
    for (const batch of batches(children.map(({ names }) => below(stage, ...names)))) {
      files.work.progress({ step: 'finishing', done: null, total: null })
      await runOnFile(files, below(target, parent), commands.move(batch, `${below(target, parent)}/`))
    }
  }
  await runOnFile(files, stage, commands.remove(stage, true))
}

/** Gives the number of bytes sent. Nothing gets its name until all have arrived. */
export async function place(files: DeviceFiles, devices: DeviceService, placement: Placement): Promise<number> {
  const { target, existingFolders } = placement
  const isMerge = existingFolders.has('')
  const stage = below(isMerge ? target : posix.dirname(target), `.droiddeck-${randomBytes(6).toString('hex')}.part`)
  await devices.leftovers.sweep(files.device, files.work.signal)
  return devices.leftovers.guard(files.device, commands.remove(stage, true), async () => {
    const bytes = await send(files, stage, placement).catch((cause) => {
      throw nothingChanged(cause, 'Nothing on the device was changed.')
    })
    if (isMerge) await merge(files, stage, placement)
    else await runOnFile(files, target, commands.move([stage], target))
    return bytes
  })
}
