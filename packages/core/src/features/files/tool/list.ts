import { posix } from 'node:path'
import type { FileFacts, FileType, FolderEntry } from '@droiddeck/adb'
import type { Plan } from '../../../kernel/calls/tool.ts'
import { below, notOnDevice } from '../device/paths.ts'
import { type DeviceFiles, isAboutOneFile, listFolder, withFiles } from '../device/session.ts'
import { walkDevice } from '../device/walk.ts'
import type { Skipped } from '../tree.ts'
import type { FileCall } from './file-input.ts'

export interface ListedFile {
  name: string
  /** Like size and modified, null for an entry that the device lists and does not let be looked at. */
  type: FileType | null
  size: number | null
  modified: string | null
  /** For a link: what it leads to, if anything. */
  leadsTo?: FileType | null
}

export interface Listing {
  operation: 'ls'
  devicePath: string
  /** For a file, `entries` holds that file alone. */
  isFolder: boolean
  entries: ListedFile[]
  skipped: Skipped[]
}

/** A device may claim any time, and a Date holds fewer. */
const MAX_SECONDS = 253_402_000_000

async function list(files: DeviceFiles, devicePath: string, recursive: boolean): Promise<Listing> {
  const top = (await files.sync.stat(devicePath)) ?? (await files.sync.lstat(devicePath)) ?? notOnDevice(devicePath)
  const isFolder = top.type === 'directory'
  const tree = isFolder && recursive ? await walkDevice(files, devicePath) : null
  const found: FolderEntry[] =
    tree?.entries.map(({ names, facts }) => ({ name: names.join('/'), facts })) ??
    (isFolder ? await listFolder(files, devicePath) : [{ name: posix.basename(devicePath), facts: top }])

  const follow = (name: string): Promise<FileFacts | null> =>
    files.sync.stat(below(devicePath, name)).catch((error) => (isAboutOneFile(error) ? null : Promise.reject(error)))
  const entries: ListedFile[] = []
  for (const { name, facts } of found) {
    entries.push({
      name,
      type: facts?.type ?? null,
      size: facts?.type === 'file' ? facts.size : null,
      modified:
        facts && facts.modified >= 0 && facts.modified < MAX_SECONDS
          ? files.device.zone.formatIso(facts.modified * 1000)
          : null,
      ...(facts?.type === 'link' && { leadsTo: (await follow(name))?.type ?? null }),
    })
  }
  return { operation: 'ls', devicePath, isFolder, entries, skipped: tree?.skipped ?? [] }
}

export function planList({ device, input }: FileCall): Plan<Listing> {
  return { run: (work) => withFiles(device, work, (files) => list(files, input.devicePath, input.recursive ?? false)) }
}
