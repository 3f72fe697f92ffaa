// Looking at what a device has.
import { posix } from 'node:path'
import { deviceFileFailure, type FileFacts, type FolderEntry, type Sync } from '@droiddeck/adb'
import { commands } from '@droiddeck/android'
import { z } from 'zod'
import type { Work } from '../../kernel/calls/work.ts'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import type { Device } from '../devices/index.ts'

const MAX_TREE_ENTRIES = 100_000

/** What a shell would expand: `*`, `?`, `[abc]` and `{a,b}`. */
const GLOB = /[*?]|\[.+\]|\{.*,.*\}/

const anyDevicePath = z
  .string()
  .max(1000)
  .refine((path) => !path.includes('\0') && path.isWellFormed(), 'must not hold a NUL or half a character')

export const devicePathParameter = anyDevicePath.regex(
  /^\//,
  'expected an absolute path on the device, such as /sdcard/Download',
)

/** A relative path starts at `/`, as it does for `adb pull` and `adb shell`. */
export const rootedPathParameter = anyDevicePath
  .regex(/\S/, 'expected a path on the device')
  .overwrite((path) => (path.startsWith('/') ? path : `/${path.replace(/^(\.\/+)+/, '')}`))

export interface TreeEntry {
  /** The names from the top down. */
  names: string[]
  facts: FileFacts
}

export interface Skipped {
  path: string
  reason: string
}

/** Each folder comes before its contents. */
export interface Tree {
  entries: TreeEntry[]
  skipped: Skipped[]
}

export function checkTreeSize(top: string, entries: number): void {
  if (entries <= MAX_TREE_ENTRIES) return
  throw new DroidDeckError('LIMIT_EXCEEDED', `${top} holds over 100,000 entries. Take a part of it at a time.`)
}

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

/** Not posix.join, which would fold `link/..` into a path that the device reads otherwise. */
export function below(folder: string, ...names: string[]): string {
  return names.length === 0 ? folder : `${folder.replace(/\/+$/, '')}/${names.join('/')}`
}

/** The last name of a path, or null where it has none of its own: `/`, `.` and `..`. */
export function lastName(path: string): string | null {
  const name = posix.basename(path)
  return ['', '.', '..'].includes(name) ? null : name
}

export const looksLikeGlob = (path: string): boolean => GLOB.test(path)

export function notOnDevice(path: string): never {
  const hint = looksLikeGlob(path)
    ? ' For safety, a path is never a pattern (glob): list the folder, and name each file.'
    : ''
  throw new DroidDeckError('DEVICE_FILE_NOT_FOUND', `${path} is not on the device.${hint}`)
}

/** Runs one of toybox's file commands, whose failure names its cause last. */
export async function runOnFile({ device, work }: DeviceFiles, path: string, argv: readonly string[]): Promise<string> {
  const { stdout, stderr, exitCode } = await device.requireTransport().run(argv, work.signal)
  if (exitCode !== 0) throw deviceFileFailure(path, stderr.trim().split(': ').at(-1) || `${argv[0]} failed`)
  return stdout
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

/** All that is under a folder. Links are not followed. */
export async function walkDevice(files: DeviceFiles, top: string): Promise<Tree> {
  const [entries, skipped] = [[] as TreeEntry[], [] as Skipped[]]
  const visit = async (parents: string[]): Promise<void> => {
    for (const { name, facts } of await listFolder(files, below(top, ...parents))) {
      const names = [...parents, name]
      const skip = (reason: string): void => void skipped.push({ path: below(top, ...names), reason })
      checkTreeSize(top, entries.length + skipped.length + 1)
      if (name === '' || /[/\0]/.test(name)) skip('That is no file name.')
      else if (!facts) skip('The device does not let it be read.')
      else entries.push({ names, facts })
      if (entries.at(-1)?.names !== names || facts?.type !== 'directory') continue
      files.work.progress({ step: 'listing', done: entries.length, total: null })
      await visit(names).catch((error: Error) => (isAboutOneFile(error) ? skip(error.message) : Promise.reject(error)))
    }
  }
  await visit([])
  return { entries, skipped }
}

export function totalBytes(entries: readonly { facts: Pick<FileFacts, 'type' | 'size'> }[]): number {
  return entries.reduce((sum, { facts }) => sum + (facts.type === 'file' ? facts.size : 0), 0)
}
