// Putting files on a device. They are sent under a temporary name and then moved, because adbd deletes the old file first.
import { randomBytes } from 'node:crypto'
import { posix } from 'node:path'
import { deviceFileFailure, type WholeFile } from '@droiddeck/adb'
import { commands } from '@droiddeck/android'
import { byteCounter } from '../../kernel/calls/work.ts'
import { nothingChanged } from '../../kernel/error.ts'
import type { DeviceService } from '../devices/index.ts'
import { below, type DeviceFiles, listFolder, runOnFile, type TreeEntry, totalBytes, withFiles } from './device-tree.ts'

/** Quoting can make a path four times as long, and adb takes 65,000 bytes. */
const BATCH_BYTES = 14_000
/** A small file's time goes in waiting for the device's answer, so several connections send at once. */
const LANES = 4
/** Waking Node's file threads for each file in turn costs more than reading it. */
const READ_TOGETHER = 32
const SMALL_FILE_BYTES = 128 * 1024

type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>

interface Ground {
  target: string
  /** The folders, by their joined names, that the device has already. The top is ''. */
  existingFolders: Set<string>
  replaced: string[]
}

interface Placement extends Omit<Ground, 'replaced'> {
  /** The top first, with no names. */
  entries: readonly TreeEntry[]
  read(entry: TreeEntry): Chunks
}

/** What the device has where the entries are to go. */
export async function surveyTarget(files: DeviceFiles, target: string, entries: readonly TreeEntry[]): Promise<Ground> {
  const ground: Ground = { target, existingFolders: new Set(), replaced: [] }
  const listed = new Set([''])
  for (const { names, facts } of entries) {
    const [key, path] = [names.join('/'), below(target, ...names)]
    // Shared storage ignores case, so only the device can say whether a name is taken.
    const found = listed.has(key.toLowerCase()) ? await files.sync.lstat(path) : null
    if (!found) continue
    const there = (found.type === 'link' && (await files.sync.stat(path))) || found
    if (there.type === 'other' || (there.type === 'directory') !== (facts.type === 'directory')) {
      throw deviceFileFailure(
        path,
        `it is there already, and is not a ${facts.type === 'file' ? 'plain file' : 'folder'}`,
      )
    }
    if (there.type !== 'directory') ground.replaced.push(path)
    else {
      ground.existingFolders.add(key)
      for (const entry of await listFolder(files, path)) listed.add([...names, entry.name].join('/').toLowerCase())
    }
  }
  return ground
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

async function whole(chunks: Chunks): Promise<Buffer> {
  const copies: Buffer[] = []
  for await (const chunk of chunks) copies.push(Buffer.from(chunk))
  return Buffer.concat(copies)
}

/** After a failure the other lanes finish the files in hand, so that nothing arrives once the clean-up has begun. */
async function inLanes(
  { device, work }: DeviceFiles,
  entries: readonly TreeEntry[],
  sendSome: (lane: DeviceFiles, some: TreeEntry[]) => Promise<void>,
): Promise<void> {
  const [waiting, failures] = [[...entries], [] as unknown[]]
  const drain = async (lane: DeviceFiles): Promise<void> => {
    while (waiting.length > 0 && failures.length === 0) await sendSome(lane, waiting.splice(0, READ_TOGETHER))
  }
  await Promise.all(
    Array.from({ length: LANES }, () => withFiles(device, work, drain).catch((cause) => failures.push(cause))),
  )
  if (failures.length > 0) throw failures[0]
}

/** Shared storage ignores case, and adbd would write one such file over the other without a word. */
async function refuseCaseTwins({ sync }: DeviceFiles, stage: string, { target, entries }: Placement): Promise<void> {
  const paths = entries.filter(({ facts }) => facts.type === 'file').map(({ names }) => names.join('/'))
  const twins = [...Map.groupBy(paths, (path) => path.toLowerCase()).values()].find((same) => same.length > 1)
  if (twins && (await sync.lstat(stage.replace(/part$/, 'PART'))))
    throw deviceFileFailure(target, `it ignores case, and so cannot hold both ${twins[0]} and ${twins[1]}`)
}

async function send(files: DeviceFiles, stage: string, placement: Placement): Promise<number> {
  const { target, entries, read } = placement
  const count = byteCounter(files.work, 'sending', totalBytes(entries))
  let bytes = 0
  const sent = ({ length }: Buffer): void => {
    bytes += length
    count(length)
  }
  async function* counting(chunks: Chunks): AsyncGenerator<Buffer> {
    count(0)
    for await (const chunk of chunks) {
      yield chunk
      sent(chunk)
    }
  }
  const folders = entries.filter(({ facts }) => facts.type === 'directory').map(({ names }) => below(stage, ...names))
  for (const batch of batches(folders)) {
    await runOnFile(files, target, commands.makeFolders(batch))
    count(0)
  }
  await refuseCaseTwins(files, stage, placement)
  const described = ({ names, facts }: TreeEntry): Omit<WholeFile, 'content'> => ({
    ...facts,
    path: below(stage, ...names),
    shownAs: below(target, ...names),
  })
  const { small = [], large = [] } = Object.groupBy(
    entries.filter(({ facts }) => facts.type === 'file'),
    ({ facts }) => (facts.size <= SMALL_FILE_BYTES ? 'small' : 'large'),
  )
  const load = async (entry: TreeEntry): Promise<WholeFile> => ({
    ...described(entry),
    content: await whole(read(entry)),
  })
  await inLanes(files, small, async ({ sync }, some) =>
    sync.pushAll(await Promise.all(some.map(load)), ({ content }) => sent(content)),
  )
  for (const entry of large) {
    const file = described(entry)
    await files.sync.push(file.path, file, counting(read(entry)))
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
