import { lstat } from 'node:fs/promises'
import { join } from 'node:path'
import { deviceFileFailure } from '@droiddeck/adb'
import type { Plan } from '../../kernel/calls/tool.ts'
import { byteCounter } from '../../kernel/calls/work.ts'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import { ensureFolder, isMeantAsFolder, onHostFile, writeWhole } from '../../kernel/host-files/host-io.ts'
import { isHostName } from '../../kernel/host-files/host-paths.ts'
import { type HostChange, hostChange, hostPath, hostTarget, resolveLinks } from '../../kernel/policy/host-files.ts'
import { copyableEntries, plainEntries } from './copyable.ts'
import {
  below,
  type DeviceFiles,
  isAboutOneFile,
  lastName,
  notOnDevice,
  type Skipped,
  type TreeEntry,
  totalBytes,
  walkDevice,
  withFiles,
} from './device-tree.ts'
import { downloadNames, type Renamed } from './download-names.ts'
import { Receiver } from './receiver.ts'
import { endingOf, type FileCall, sizeOf, type Transfer } from './transfer.ts'

interface Destination extends TreeEntry {
  path: string
  exists: boolean
}

interface Pull {
  top: string
  /** Folders before their contents. */
  destinations: Destination[]
  skipped: Skipped[]
  renamed?: Renamed[]
  change: HostChange | null
}

/** As `adb pull` and `cp` do: into a folder that is there, and otherwise under the given name. */
async function wantedPath({ caller, input }: FileCall): Promise<string> {
  const given = hostPath(caller, input.localPath ?? '.')
  const isFolder = await isMeantAsFolder(input.localPath ?? '', given)
  const name = lastName(input.devicePath)
  if (!isFolder || name === null) return given
  if (isHostName(name)) return join(given, name)
  throw new DroidDeckError('ARGS_INVALID', `This computer cannot have a file named ${name}. Give a name as localPath.`)
}

async function planFolder(call: FileCall, files: DeviceFiles, top: TreeEntry): Promise<Pull> {
  const { devicePath } = call.input
  const root = await resolveLinks(await wantedPath(call))
  const tree = await walkDevice(files, devicePath)
  const isDownload = call.services.files.holds(root)
  const { entries, skipped } = (isDownload ? plainEntries : copyableEntries)(devicePath, tree)
  const download = isDownload ? downloadNames(devicePath, entries) : null
  const destinations: Destination[] = []
  const changes: (HostChange | null)[] = []
  const existingFolders = new Set<string>()
  for (const entry of [top, ...entries]) {
    const { names, facts } = entry
    const path = join(root, ...(download?.namesOf(entry) ?? names))
    const mayExist = names.length === 0 || existingFolders.has(join(path, '..'))
    const there = mayExist ? await lstat(path).catch(() => null) : null
    if (there && there.isDirectory() !== (facts.type === 'directory')) {
      const what = there.isSymbolicLink() ? 'a link' : there.isDirectory() ? 'a folder' : 'a file'
      throw new DroidDeckError('LOCAL_FILE_FAILED', `${path} is ${what}, and is in the way. Nothing was pulled.`)
    }
    if (there?.isDirectory()) existingFolders.add(path)
    // What is under a new folder is judged with it.
    else if (mayExist) changes.push(await hostChange(call, path, there !== null))
    destinations.push({ ...entry, path, exists: there !== null })
  }
  const change = changes.find((one) => one?.leavesSandbox) ?? changes.find(Boolean) ?? null
  return { top: root, destinations, skipped, change, renamed: download?.renamed }
}

async function findDestinations(call: FileCall, files: DeviceFiles): Promise<Pull> {
  const { devicePath } = call.input
  const facts = (await files.sync.stat(devicePath)) ?? notOnDevice(devicePath)
  if (facts.type === 'directory') return planFolder(call, files, { names: [], facts })
  if (facts.type === 'other')
    throw deviceFileFailure(devicePath, 'it is a device, a pipe or a socket, which may never end')
  const { path, exists, change } = await hostTarget(call, await wantedPath(call))
  return { top: path, destinations: [{ names: [], facts, path, exists }], skipped: [], change }
}

async function pull(files: DeviceFiles, devicePath: string, plan: Pull): Promise<Transfer> {
  const { top, destinations, skipped, renamed } = plan
  const result: Transfer = { operation: 'pull', devicePath, localPath: top, files: 0, bytes: 0, skipped: [...skipped] }
  const count = byteCounter(files.work, 'receiving', totalBytes(destinations))
  const receiver = new Receiver()
  for (const destination of destinations) {
    const { names, path, facts } = destination
    const source = below(devicePath, ...names)
    let bytes = 0
    const see = ({ length }: Buffer): void => {
      bytes += length
      count(length)
    }
    try {
      count(0)
      if (facts.type === 'directory') await makeFolder(path)
      else {
        await writeWhole(destination, (file) => receiver.receive(files.sync, source, file, see))
        Object.assign(result, { files: result.files + 1, bytes: result.bytes + bytes })
      }
    } catch (cause) {
      const { code, message } = toDroidDeckError(cause)
      if (names.length > 0 && isAboutOneFile(cause)) result.skipped.push({ path: source, reason: message })
      else {
        // A download that fails hands over none of its files.
        const kept = result.files > 0 && !renamed ? ` ${result.files} whole files are in ${top}.` : ''
        throw new DroidDeckError(code, message + kept, { cause, changedNothing: result.files === 0 })
      }
    }
  }
  return renamed ? { ...result, renamed } : result
}

/** A link that has taken the folder's place since the plan was made is not written through. */
function makeFolder(path: string): Promise<void> {
  return onHostFile(path, async () => {
    await ensureFolder(path)
    if ((await lstat(path)).isSymbolicLink())
      throw new DroidDeckError('LOCAL_FILE_FAILED', `${path} has become a link.`)
  })
}

export async function planPull(call: FileCall): Promise<Plan<Transfer>> {
  const { device, input, services } = call
  const plan = await withFiles(device, call, (files) => findDestinations(call, files))
  const replaced = plan.destinations.filter(({ exists, facts }) => exists && facts.type !== 'directory')
  return {
    hostChange: plan.change,
    // A file can hold anything, so a grant for taps does not cover it.
    asksEachTime: true,
    summary: services.files.holds(plan.top)
      ? `Download ${input.devicePath}`
      : `Pull ${input.devicePath} to ${plan.top}`,
    review: () => ({
      details: [
        { label: 'From the device', values: [input.devicePath] },
        { label: 'To this computer', values: [plan.top] },
        { label: 'Size', values: [sizeOf(plan.destinations)], mayDrift: true },
        ...(replaced.length > 0 ? [{ label: 'Overwrites', values: replaced.map(({ path }) => path) }] : []),
      ],
      loss: replaced.length > 0 ? 'What the overwritten files on this computer hold now.' : null,
    }),
    run: (work) => withFiles(device, work, (files) => pull(files, input.devicePath, plan)),
    ending: endingOf,
  }
}
