// Putting files on a device. They are sent under a temporary name and then moved, because adbd deletes the old file first.

import { randomBytes } from 'node:crypto'
import { posix } from 'node:path'
import type { WholeFile } from '@droiddeck/adb'
import { commands } from '@droiddeck/android'
import { byteCounter } from '../../../kernel/calls/work.ts'
import { DroidDeckError, nothingChanged } from '../../../kernel/error.ts'
import type { DeviceService } from '../../devices/index.ts'
import { messages } from '../messages.ts'
import { type TreeEntry, totalBytes } from '../tree.ts'
import { below } from './paths.ts'
import { type DeviceFiles, listFolder, runOnFile, withFiles } from './session.ts'

/** Quoting can make a path four times as long, and adb takes 65,000 bytes. */
const BATCH_BYTES = 14_000
/** A small file's time goes in waiting for the device's answer, so several connections send at once. */
const CONNECTIONS = 4
/** Waking Node's file threads for each file in turn costs more than reading it. */
const READ_TOGETHER = 32
const SMALL_FILE_BYTES = 128 * 1024

type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>

/** What the device has where a tree is to go. */
interface TargetSurvey {
  target: string
  /** The folders, by their joined names, that the device has already. The top is ''. */
  existingFolders: Set<string>
  /** The files that would be overwritten. */
  replaced: string[]
}

interface TreeToWrite extends Omit<TargetSurvey, 'replaced'> {
  /** The top first, with no names. */
  entries: readonly TreeEntry[]
  read(entry: TreeEntry): Chunks
}

export async function surveyTarget(
  files: DeviceFiles,
  target: string,
  entries: readonly TreeEntry[],
): Promise<TargetSurvey> {
  const survey: TargetSurvey = { target, existingFolders: new Set(), replaced: [] }
  const listed = new Set([''])
  for (const { names, facts } of entries) {
    const key = names.join('/')
    const path = below(target, ...names)
    // Shared storage ignores case, so only the device can say whether a name is taken.
    const found = listed.has(key.toLowerCase()) ? await files.sync.lstat(path) : null
    if (!found) continue
    const existing = (found.type === 'link' && (await files.sync.stat(path))) || found
    if (existing.type === 'other' || (existing.type === 'directory') !== (facts.type === 'directory')) {
      const wording = facts.type === 'file' ? messages.targetNotAFile : messages.targetNotAFolder
      throw new DroidDeckError('DEVICE_FILE_FAILED', wording({ path }))
    }
    if (existing.type !== 'directory') survey.replaced.push(path)
    else {
      survey.existingFolders.add(key)
      for (const entry of await listFolder(files, path)) listed.add([...names, entry.name].join('/').toLowerCase())
    }
  }
  return survey
}

function* batches(paths: readonly string[]): Generator<string[]> {
  let batch: string[] = []
  let bytes = 0
  for (const path of paths) {
    if (bytes > BATCH_BYTES) {
      yield batch
      batch = []
      bytes = 0
    }
    batch.push(path)
    bytes += Buffer.byteLength(path) + 3
  }
  if (batch.length > 0) yield batch
}

async function concatenate(chunks: Chunks): Promise<Buffer> {
  const copies: Buffer[] = []
  for await (const chunk of chunks) copies.push(Buffer.from(chunk))
  return Buffer.concat(copies)
}

/** After a failure the other connections finish the files in hand, so that nothing arrives once the clean-up has begun. */
async function sendInParallel(
  { device, work }: DeviceFiles,
  entries: readonly TreeEntry[],
  sendSome: (connection: DeviceFiles, some: TreeEntry[]) => Promise<void>,
): Promise<void> {
  const waiting = [...entries]
  const failures: unknown[] = []
  const drain = async (connection: DeviceFiles): Promise<void> => {
    while (waiting.length > 0 && failures.length === 0) await sendSome(connection, waiting.splice(0, READ_TOGETHER))
  }
  await Promise.all(
    Array.from({ length: CONNECTIONS }, () => withFiles(device, work, drain).catch((cause) => failures.push(cause))),
  )
  if (failures.length > 0) throw failures[0]
}

/** Shared storage ignores case, and adbd would write one such file over the other without a word. */
async function refuseCaseTwins(
  { sync }: DeviceFiles,
  partialPath: string,
  { target, entries }: TreeToWrite,
): Promise<void> {
  const paths = entries.filter(({ facts }) => facts.type === 'file').map(({ names }) => names.join('/'))
  const groups = Map.groupBy(paths, (path) => path.toLowerCase())
  const [first, second] = groups.values().find((group) => group.length > 1) ?? []
  if (!first || !second) return
  const ignoresCase = (await sync.lstat(partialPath.replace(/part$/, 'PART'))) !== null
  if (ignoresCase)
    throw new DroidDeckError('DEVICE_FILE_FAILED', messages.targetIgnoresCase({ path: target, first, second }))
}

async function send(files: DeviceFiles, partialPath: string, tree: TreeToWrite): Promise<number> {
  const { target, entries, read } = tree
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
  const folders = entries
    .filter(({ facts }) => facts.type === 'directory')
    .map(({ names }) => below(partialPath, ...names))
  for (const batch of batches(folders)) {
    await runOnFile(files, target, commands.makeFolders(batch))
    count(0)
  }
  await refuseCaseTwins(files, partialPath, tree)
  const described = ({ names, facts }: TreeEntry): Omit<WholeFile, 'content'> => ({
    ...facts,
    path: below(partialPath, ...names),
    shownAs: below(target, ...names),
  })
  const { small = [], large = [] } = Object.groupBy(
    entries.filter(({ facts }) => facts.type === 'file'),
    ({ facts }) => (facts.size <= SMALL_FILE_BYTES ? 'small' : 'large'),
  )
  const load = async (entry: TreeEntry): Promise<WholeFile> => ({
    ...described(entry),
    content: await concatenate(read(entry)),
  })
  await sendInParallel(files, small, async ({ sync }, some) =>
    sync.pushAll(await Promise.all(some.map(load)), ({ content }) => sent(content)),
  )
  for (const entry of large) {
    const file = described(entry)
    await files.sync.push(file.path, file, counting(read(entry)))
  }
  return bytes
}

/** Moves each entry whose folder was there before. A new folder takes its contents along. */
async function merge(
  files: DeviceFiles,
  partialPath: string,
  { target, entries, existingFolders }: TreeToWrite,
): Promise<void> {
  const parentOf = ({ names }: TreeEntry): string => names.slice(0, -1).join('/')
  const moving = entries.filter(
    (entry) => existingFolders.has(parentOf(entry)) && !existingFolders.has(entry.names.join('/')),
  )
  files.work.done(messages.partlyReplaced({ path: target }))
  for (const [parent, children] of Map.groupBy(moving, parentOf)) {
    for (const batch of batches(children.map(({ names }) => below(partialPath, ...names)))) {
      files.work.progress({ step: 'finishing', done: null, total: null })
      await runOnFile(files, below(target, parent), commands.move(batch, `${below(target, parent)}/`))
    }
  }
  await runOnFile(files, partialPath, commands.remove(partialPath, true))
}

/** Gives the number of bytes sent. Nothing gets its name until all have arrived. */
export async function writeTree(files: DeviceFiles, devices: DeviceService, tree: TreeToWrite): Promise<number> {
  const { target, existingFolders } = tree
  const isMerge = existingFolders.has('')
  const partialPath = below(
    isMerge ? target : posix.dirname(target),
    `.droiddeck-${randomBytes(6).toString('hex')}.part`,
  )
  await devices.leftovers.sweep(files.device, files.work.signal)
  return devices.leftovers.guard(files.device, commands.remove(partialPath, true), async () => {
    const bytes = await send(files, partialPath, tree).catch((cause) => {
      throw nothingChanged(cause, messages.deviceUnchanged())
    })
    if (isMerge) await merge(files, partialPath, tree)
    else await runOnFile(files, target, commands.move([partialPath], target))
    return bytes
  })
}
