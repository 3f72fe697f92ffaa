// Reading a device's files, and running file commands there.
import { deviceFileFailure, type FolderEntry, type Sync } from '@droiddeck/adb'
import { commands } from '@droiddeck/android'
import type { Work } from '../../../kernel/calls/work.ts'
import { DroidDeckError, toDroidDeckError } from '../../../kernel/error.ts'
import type { Device } from '../../devices/index.ts'
import { messages } from '../messages.ts'

/** A device's files through one sync session. */
export interface DeviceFiles {
  device: Device
  sync: Sync
  work: Work
}

export async function withFiles<Result>(
  device: Device,
  work: Work,
  use: (files: DeviceFiles) => Promise<Result>,
): Promise<Result> {
  const sync = device.sync(work.signal)
  return use({ device, sync, work }).finally(() => sync.close())
}

/** Runs one of toybox's file commands, whose failure names its cause last. */
export async function runOnFile({ device, work }: DeviceFiles, path: string, argv: readonly string[]): Promise<string> {
  const { stdout, stderr, exitCode } = await device.requireTransport().run(argv, work.signal)
  if (exitCode === 0) return stdout
  const reason = stderr.trim().split(': ').at(-1)
  if (reason) throw deviceFileFailure(path, reason)
  throw new DroidDeckError('DEVICE_FILE_FAILED', messages.commandFailed({ path, program: argv[0] ?? '' }))
}

export async function listFolder(files: DeviceFiles, path: string): Promise<FolderEntry[]> {
  const entries = await files.sync.list(path)
  // To sync, a folder that cannot be read looks empty. Shared storage lists no dots, so their absence proves nothing.
  if (entries.length === 0) await runOnFile(files, path, commands.listFolder(path))
  return entries.filter(({ name }) => name !== '.' && name !== '..').sort((a, b) => (a.name < b.name ? -1 : 1))
}

/** Whether the failure concerns one file, and the rest of a folder can go on. */
export function isAboutOneFile(error: unknown): boolean {
  return ['DEVICE_FILE_FAILED', 'DEVICE_FILE_NOT_FOUND'].includes(toDroidDeckError(error).code)
}
