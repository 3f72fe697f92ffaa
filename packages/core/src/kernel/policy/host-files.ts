// Which files on this machine a call touches, and whether that takes approval.
import { lstat, realpath } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { z } from 'zod'
import type { Caller } from '../caller.ts'
import { USER_CONFIG_FOLDER } from '../config.ts'
import { DroidDeckError, hostFileFailure } from '../error.ts'
import type { Context } from '../trpc.ts'

export const hostPathParameter = z
  .string()
  .min(1)
  .max(4096)
  .refine((path) => !path.includes('\0'), 'must not hold a NUL character')

/** Why a write on this computer is a change. */
export interface HostChange {
  reason: string
}

export interface HostTarget {
  /** With every link resolved, so that this is the file that gets written. */
  path: string
  exists: boolean
  change: HostChange | null
}

/** `~` is expanded here, since no shell does so inside JSON or after `key=`. */
export function hostPath({ workspace }: Caller, given: string): string {
  return resolve(
    workspace,
    given.replace(/^~(?=$|[\\/])/, () => homedir()),
  )
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}

/** As realpath, for a path whose last parts may not exist yet. A link that leads nowhere is left as it is. */
export async function resolveLinks(path: string): Promise<string> {
  try {
    return await realpath(path)
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) throw hostFileFailure(path, cause)
    return join(await resolveLinks(dirname(path)), basename(path))
  }
}

/** Tells the resolved paths that this process must not open: closing any handle to a file drops its locks on it. */
export async function lockedFiles(dataDir: string): Promise<(path: string) => boolean> {
  const folder = await resolveLinks(dataDir)
  return (path) => /^(droiddeck\.db(-\w+)?|tmp.\w+.alive)$/.test(relative(folder, path))
}

/** Whether this caller may create something at a resolved path unasked. */
async function mayCreate({ caller, services: { config } }: Context, path: string): Promise<boolean> {
  const isUnder = async (...folders: string[]): Promise<boolean> => {
    const resolved = await Promise.all(folders.map((folder) => resolveLinks(folder).catch(() => folder)))
    return resolved.some((folder) => isInside(folder, path))
  }
  // A home folder as the workspace holds these, and a new config file could allow everything.
  const ours = [config.dataDir, USER_CONFIG_FOLDER]
  const isOursToWrite = await isUnder(config.screenshotDir, join(config.dataDir, 'outputs'))
  if (isOursToWrite) return !(await isUnder(USER_CONFIG_FOLDER))
  if (await isUnder(...ours)) return false
  return isUnder(caller.workspace)
}

/** Overwriting is a change, and so is writing anywhere but in the workspace or our own output folders. */
export async function hostChange(context: Context, path: string, exists: boolean): Promise<HostChange | null> {
  if (!(await mayCreate(context, path))) return { reason: `${path} is outside the workspace.` }
  return exists ? { reason: `${path} exists already, and a new name would overwrite nothing.` } : null
}

/** Where one file is to be written. */
export async function hostTarget(context: Context, wanted: string): Promise<HostTarget> {
  const path = await resolveLinks(wanted)
  const existing = await lstat(path).catch(() => null)
  if (existing && !existing.isFile() && !existing.isSymbolicLink()) {
    throw new DroidDeckError('ARGS_INVALID', `localPath: ${path} is there already, and is not a file.`)
  }
  return { path, exists: existing !== null, change: await hostChange(context, path, existing !== null) }
}
