import { posix } from 'node:path'
import { attempt, type FileFacts } from '@droiddeck/adb'
import { commands, isStorageRoot } from '@droiddeck/android'
import type { Message } from '@droiddeck/messages'
import type { Plan } from '../../../kernel/calls/tool.ts'
import { DroidDeckError, toDroidDeckError } from '../../../kernel/error.ts'
import type { Detail } from '../../../kernel/policy/review.ts'
import { below, lastName, looksLikeGlob, notOnDevice } from '../device/paths.ts'
import { type DeviceFiles, listFolder, runOnFile, withFiles } from '../device/session.ts'
import { walkDevice } from '../device/walk.ts'
import { messages } from '../messages.ts'
import type { FileCall } from './file-input.ts'
import { sizeOf } from './transfer.ts'

const NAMES_SHOWN = 200
const SURVEY_MS = 10_000
const UNCOUNTED: Detail = { label: messages.contentsLabel(), values: [messages.uncounted()] }

export interface Removal {
  operation: 'rm'
  devicePath: string
  /** False if nothing was there. */
  removed: boolean
}

function refuseRoot(given: string, path: string): void {
  if (!isStorageRoot(path)) return
  const isPlain = [path, `${path}/`].includes(given)
  const wording = isPlain ? messages.isRoot({ path: given }) : messages.leadsToRoot({ path: given, root: path })
  throw new DroidDeckError('POLICY_DENIED', wording)
}

/** Resolves the links above a path's last name. A link is deleted, and never what it leads to. */
async function locate(files: DeviceFiles, given: string): Promise<string> {
  refuseRoot(given, posix.normalize(given))
  const name = lastName(given)
  if (name === null) throw new DroidDeckError('ARGS_INVALID', messages.endsInDot())
  const parent = await runOnFile(files, given, commands.realPath(posix.dirname(given)))
  if (!parent.startsWith('/')) notOnDevice(given)
  const path = below(parent.replace(/\n$/, ''), name)
  refuseRoot(given, path)
  return path
}

/** null if nothing is there. */
async function findTarget(
  files: DeviceFiles,
  given: string,
): Promise<{ path: string; facts: FileFacts; hasContents: boolean } | null> {
  try {
    const path = await locate(files, given)
    const facts = await files.sync.lstat(path)
    if (facts)
      return { path, facts, hasContents: facts.type === 'directory' && (await listFolder(files, path)).length > 0 }
    // Android 7's sync answers alike for a missing file and for one that it may not look at. ls tells which it is.
    await runOnFile(files, given, commands.listFolder(path))
  } catch (error) {
    if (toDroidDeckError(error).code !== 'DEVICE_FILE_NOT_FOUND') throw error
  }
  return null
}

/** A missing file is no error, as with `rm -f`. A glob is an error all the same, since the files that it was meant for would stay. */
function planNothing(devicePath: string): Plan<Removal> {
  if (looksLikeGlob(devicePath)) notOnDevice(devicePath)
  return {
    review: () => ({ details: [{ label: messages.onDeviceLabel(), values: [devicePath] }] }),
    run: async () => ({ operation: 'rm', devicePath, removed: false }),
    ending: () => ({ outcome: 'ok', message: messages.notOnDevice({ path: devicePath }) }),
  }
}

/** A file that is added while the person reads makes the answer stale. One that only grows does not. */
async function describeContents(files: DeviceFiles, path: string): Promise<Detail[]> {
  const { entries } = await walkDevice(files, path)
  const names = entries.slice(0, NAMES_SHOWN).map(({ names }) => names.join('/'))
  const more = entries.length > NAMES_SHOWN ? [messages.andMore({ others: entries.length - NAMES_SHOWN })] : []
  return [
    { label: messages.sizeLabel(), values: [sizeOf(entries)], mayDrift: true },
    { label: messages.contentsLabel(), values: [...names, ...more] },
  ]
}

function lossOf({ type }: FileFacts): Message {
  if (type === 'directory') return messages.folderLoss()
  return type === 'link' ? messages.linkLoss() : messages.fileLoss()
}

export async function planRemoval(call: FileCall): Promise<Plan<Removal>> {
  const { device, input } = call
  const target = await withFiles(device, call, (files) => findTarget(files, input.devicePath))
  if (!target) return planNothing(input.devicePath)
  const { path, facts, hasContents } = target
  if (hasContents && !input.recursive) {
    throw new DroidDeckError('ARGS_INVALID', messages.needsRecursive({ path: input.devicePath }))
  }
  const isFolder = facts.type === 'directory'
  return {
    action: {
      name: 'rm',
      params: { devicePath: input.devicePath, recursive: input.recursive },
      summary: (hasContents ? messages.rmWithContents : messages.rm)({ path: input.devicePath }),
    },
    async review(work) {
      // A folder too large to count can be deleted all the same.
      const contents = hasContents
        ? await attempt({ milliseconds: SURVEY_MS, signals: [work.signal] }, (signal) =>
            withFiles(device, { ...work, signal }, (files) => describeContents(files, path)),
          )
        : null
      const size =
        facts.type === 'file' ? [{ label: messages.sizeLabel(), values: [messages.bytes({ bytes: facts.size })] }] : []
      return {
        details: [
          { label: messages.onDeviceLabel(), values: [path] },
          ...size,
          ...(hasContents ? (contents ?? [UNCOUNTED]) : []),
        ],
        loss: lossOf(facts),
      }
    },
    async run(work) {
      work.progress({ step: 'finishing', done: null, total: null })
      if (hasContents) work.done(messages.partlyDeleted())
      const command = isFolder && !input.recursive ? commands.removeEmptyFolder(path) : commands.remove(path, isFolder)
      await withFiles(device, work, (files) => runOnFile(files, input.devicePath, command))
      return { operation: 'rm', devicePath: input.devicePath, removed: true }
    },
  }
}
