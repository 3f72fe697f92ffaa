import { posix } from 'node:path'
import { attempt, type FileFacts } from '@droiddeck/adb'
import { commands, isStorageRoot } from '@droiddeck/android'
import type { Plan } from '../../kernel/calls/tool.ts'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import type { Detail } from '../../kernel/policy/review.ts'
import {
  below,
  type DeviceFiles,
  lastName,
  listFolder,
  looksLikeGlob,
  notOnDevice,
  runOnFile,
  walkDevice,
  withFiles,
} from './device-tree.ts'
import { type FileCall, sizeOf } from './transfer.ts'

const NAMES_SHOWN = 200
const SURVEY_MS = 10_000
const UNCOUNTED: Detail = { label: 'It holds', values: ['more than could be counted'] }

export interface Removal {
  operation: 'rm'
  devicePath: string
  /** False if nothing was there. */
  removed: boolean
}

function refuseRoot(given: string, path: string): void {
  if (!isStorageRoot(path)) return
  const named = [path, `${path}/`].includes(given) ? given : `${given}, which is ${path},`
  throw new DroidDeckError(
    'POLICY_DENIED',
    `${named} is the top of the device or of its storage, and is never deleted. Name what is in it.`,
  )
}

/** The thing itself with the links above it resolved. A link is deleted, and never what it leads to. */
async function locate(files: DeviceFiles, given: string): Promise<string> {
  refuseRoot(given, posix.normalize(given))
  const name = lastName(given)
  if (name === null)
    throw new DroidDeckError('ARGS_INVALID', 'devicePath: name what to delete, and do not end in . or ..')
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
): Promise<{ path: string; facts: FileFacts; isFull: boolean } | null> {
  try {
    const path = await locate(files, given)
    const facts = await files.sync.lstat(path)
    if (facts) return { path, facts, isFull: facts.type === 'directory' && (await listFolder(files, path)).length > 0 }
    // Android 7's sync answers alike for a missing file and for one that it may not look at. ls tells which it is.
    await runOnFile(files, given, commands.listFolder(path))
  } catch (error) {
    if (toDroidDeckError(error).code !== 'DEVICE_FILE_NOT_FOUND') throw error
  }
  return null
}

/** As `rm -f` does. A glob is an error all the same, since the files that it was meant for would stay. */
function planNothing(devicePath: string): Plan<Removal> {
  if (looksLikeGlob(devicePath)) notOnDevice(devicePath)
  return {
    review: () => ({ details: [{ label: 'On the device', values: [devicePath] }] }),
    run: async () => ({ operation: 'rm', devicePath, removed: false }),
    ending: () => ({ outcome: 'ok', message: `${devicePath} is not on the device.` }),
  }
}

/** A file that is added while the person reads makes the answer stale. One that only grows does not. */
async function describeContents(files: DeviceFiles, path: string): Promise<Detail[]> {
  const { entries } = await walkDevice(files, path)
  const names = entries.slice(0, NAMES_SHOWN).map(({ names }) => names.join('/'))
  const more = entries.length > NAMES_SHOWN ? [`and ${entries.length - NAMES_SHOWN} more`] : []
  return [
    { label: 'Size', values: [sizeOf(entries)], mayDrift: true },
    { label: 'It holds', values: [...names, ...more] },
  ]
}

export async function planRemoval(call: FileCall): Promise<Plan<Removal>> {
  const { device, input } = call
  const target = await withFiles(device, call, (files) => findTarget(files, input.devicePath))
  if (!target) return planNothing(input.devicePath)
  const { path, facts, isFull } = target
  if (isFull && !input.recursive) {
    throw new DroidDeckError(
      'ARGS_INVALID',
      `${input.devicePath} is a folder with files in it. Set recursive to delete them all.`,
    )
  }
  const isFolder = facts.type === 'directory'
  return {
    summary: `Delete ${input.devicePath}${isFull ? ' and all that is in it' : ''}`,
    async review(work) {
      // A folder too large to count can be deleted all the same.
      const contents = isFull
        ? await attempt({ milliseconds: SURVEY_MS, signals: [work.signal] }, (signal) =>
            withFiles(device, { ...work, signal }, (files) => describeContents(files, path)),
          )
        : null
      const size = facts.type === 'file' ? [{ label: 'Size', values: [`${facts.size} bytes`] }] : []
      const what = isFolder ? 'The folder and all that is in it' : facts.type === 'link' ? 'The link' : 'The file'
      return {
        details: [{ label: 'On the device', values: [path] }, ...size, ...(isFull ? (contents ?? [UNCOUNTED]) : [])],
        loss: `${what}. This cannot be undone.`,
      }
    },
    async run(work) {
      work.progress({ step: 'finishing', done: null, total: null })
      if (isFull) work.done('Some of what it held may be gone already.')
      const command = isFolder && !input.recursive ? commands.removeEmptyFolder(path) : commands.remove(path, isFolder)
      await withFiles(device, work, (files) => runOnFile(files, input.devicePath, command))
      return { operation: 'rm', devicePath: input.devicePath, removed: true }
    },
  }
}
