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
  /** The agent's host forbids it, so only a person's answer allows it, and no approvalMode. */
  leavesSandbox: boolean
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

async function isUnder(path: string, ...folders: string[]): Promise<boolean> {
  const resolved = await Promise.all(folders.map((folder) => resolveLinks(folder).catch(() => folder)))
  return resolved.some((folder) => isInside(folder, path))
}

/** Why a resolved path is not this caller's to write, or null if it is. */
async function whyForeign({ caller, services: { config } }: Context, path: string): Promise<string | null> {
  // A new config file could allow everything.
  if (await isUnder(path, USER_CONFIG_FOLDER)) return "is in DroidDeck's config folder"
  if (await isUnder(path, config.screenshotDir, join(config.dataDir, 'outputs'))) return null
  if (await isUnder(path, config.dataDir)) return "is in DroidDeck's data folder"
  if (caller.sandbox === 'read-only') return 'cannot be written by an agent whose sandbox is read-only'
  // A new file among a user's settings can run at the next login.
  const home = await resolveLinks(homedir())
  if (/^(\.[^.]|(Library|AppData|bin)[\\/])/.test(relative(home, path)) && (await isUnder(home, caller.workspace))) {
    return "is among the user's settings"
  }
  // Desktop programs start their servers in /, which nobody meant as a place to work.
  const isWorkspace = dirname(caller.workspace) !== caller.workspace
  return isWorkspace && (await isUnder(path, caller.workspace)) ? null : 'is outside the workspace'
}

/** Overwriting is a change, and so is writing anywhere but in the workspace or our own output folders. */
export async function hostChange(context: Context, path: string, exists: boolean): Promise<HostChange | null> {
  const why = await whyForeign(context, path)
  if (why) return { reason: `${path} ${why}.`, leavesSandbox: context.caller.sandbox !== undefined }
  return exists
    ? { reason: `${path} exists already, and a new name would overwrite nothing.`, leavesSandbox: false }
    : null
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
