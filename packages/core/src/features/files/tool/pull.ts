import type { Stats } from 'node:fs'
import { lstat } from 'node:fs/promises'
import { join } from 'node:path'
import { type Message, sentences } from '@droiddeck/messages'
import type { Plan } from '../../../kernel/calls/tool.ts'
import { byteCounter } from '../../../kernel/calls/work.ts'
import { DroidDeckError, toDroidDeckError } from '../../../kernel/error.ts'
import { ensureFolder, isMeantAsFolder, onHostFile, writeWhole } from '../../../kernel/host-files/host-io.ts'
import { isHostName } from '../../../kernel/host-files/host-paths.ts'
import type { Action } from '../../../kernel/ledger/operation.ts'
import { type HostChange, hostChange, hostPath, hostTarget, resolveLinks } from '../../../kernel/policy/host-files.ts'
import { below, lastName, notOnDevice } from '../device/paths.ts'
import { Receiver } from '../device/receiver.ts'
import { type DeviceFiles, isAboutOneFile, withFiles } from '../device/session.ts'
import { walkDevice } from '../device/walk.ts'
import { copyableEntries, plainEntries } from '../host/copyable.ts'
import { downloadNames, type Renamed } from '../host/download-names.ts'
import { messages } from '../messages.ts'
import { type Skipped, type TreeEntry, totalBytes } from '../tree.ts'
import type { FileCall } from './file-input.ts'
import { endingOf, sizeOf, type Transfer } from './transfer.ts'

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
  throw new DroidDeckError('ARGS_INVALID', sentences(messages.unfitName({ name }), messages.giveLocalPath()))
}

function inTheWay(path: string, existing: Stats): Message {
  if (existing.isSymbolicLink()) return messages.linkInTheWay({ path })
  return existing.isDirectory() ? messages.folderInTheWay({ path }) : messages.fileInTheWay({ path })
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
    const existing = mayExist ? await lstat(path).catch(() => null) : null
    if (existing && existing.isDirectory() !== (facts.type === 'directory')) {
      throw new DroidDeckError('LOCAL_FILE_FAILED', sentences(inTheWay(path, existing), messages.nothingPulled()))
    }
    if (existing?.isDirectory()) existingFolders.add(path)
    // What is under a new folder is judged with it.
    else if (mayExist) changes.push(await hostChange(call, path, existing !== null))
    destinations.push({ ...entry, path, exists: existing !== null })
  }
  const change = changes.find((one) => one?.leavesSandbox) ?? changes.find(Boolean) ?? null
  return { top: root, destinations, skipped, change, renamed: download?.renamed }
}

async function findDestinations(call: FileCall, files: DeviceFiles): Promise<Pull> {
  const { devicePath } = call.input
  const facts = (await files.sync.stat(devicePath)) ?? notOnDevice(devicePath)
  if (facts.type === 'directory') return planFolder(call, files, { names: [], facts })
  if (facts.type === 'other') throw new DroidDeckError('DEVICE_FILE_FAILED', messages.mayNeverEnd({ path: devicePath }))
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
    const onData = ({ length }: Buffer): void => {
      bytes += length
      count(length)
    }
    try {
      count(0)
      if (facts.type === 'directory') await makeFolder(path)
      else {
        await writeWhole(destination, (file) => receiver.receive(files.sync, source, file, onData))
        result.files += 1
        result.bytes += bytes
      }
    } catch (cause) {
      const { code, wording } = toDroidDeckError(cause)
      if (names.length > 0 && isAboutOneFile(cause)) result.skipped.push({ path: source, reason: wording })
      else {
        // A download that fails hands over none of its files.
        const kept = result.files > 0 && !renamed && messages.partlyPulled({ count: result.files, path: top })
        throw new DroidDeckError(code, sentences(wording, kept), { cause, changedNothing: result.files === 0 })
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
      throw new DroidDeckError('LOCAL_FILE_FAILED', messages.becameLink({ path }))
  })
}

/** The panel's download goes to a staging folder, whose path is of no use in the ledger. */
function actionOf({ input: { devicePath }, services }: FileCall, localPath: string): Action {
  if (services.files.holds(localPath)) {
    return { name: 'download', params: { devicePath }, summary: messages.download({ path: devicePath }) }
  }
  return {
    name: 'pull',
    params: { devicePath, localPath },
    summary: messages.pullTo({ path: devicePath, target: localPath }),
  }
}

export async function planPull(call: FileCall): Promise<Plan<Transfer>> {
  const { device, input } = call
  const plan = await withFiles(device, call, (files) => findDestinations(call, files))
  const replaced = plan.destinations.filter(({ exists, facts }) => exists && facts.type !== 'directory')
  return {
    hostChange: plan.change,
    // A file can hold anything, so a grant for taps does not cover it.
    asksEachTime: true,
    action: actionOf(call, plan.top),
    review: () => ({
      details: [
        { label: messages.fromDeviceLabel(), values: [input.devicePath] },
        { label: messages.toComputerLabel(), values: [plan.top] },
        { label: messages.sizeLabel(), values: [sizeOf(plan.destinations)], mayDrift: true },
        ...(replaced.length > 0
          ? [{ label: messages.overwritesLabel(), values: replaced.map(({ path }) => path) }]
          : []),
      ],
      loss: replaced.length > 0 ? messages.pullLoss() : null,
    }),
    run: (work) => withFiles(device, work, (files) => pull(files, input.devicePath, plan)),
    ending: endingOf,
  }
}
