// Which files on this machine a call touches, and whether that takes approval.

import { lstat, readdir, realpath, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, join, relative } from 'node:path'
import type { Message } from '@droiddeck/messages'
import { z } from 'zod'
import { USER_CONFIG_FOLDER } from '../../settings/settings.ts'
import type { Caller } from '../calls/caller.ts'
import type { Context } from '../calls/context.ts'
import { DroidDeckError, hostFileFailure } from '../error.ts'
import { folded, isInside, isOnOtherShare, pathFrom, pathsOn, unfitPart } from '../host-files/host-paths.ts'
import { messages as inputMessages } from '../input/messages.ts'
import { refusedWith } from '../input/schema-message.ts'
import { isLockFile } from '../locks/turns.ts'
import { messages } from './messages.ts'

/** A recording has a folder for each device, and files in those. */
const RECORDING_DEPTH = 2

export const hostPathParameter = z
  .string()
  .min(1)
  .max(4096)
  .refine((path) => !path.includes('\0'), refusedWith(inputMessages.hasNul()))

/** Why a write on this computer is a change, or a read is approved as one. */
export interface HostChange {
  reason: Message
  /** For the agent alone. */
  advice?: Message
  /** The agent's host forbids it, so only a person's answer allows it, and no approvalMode. */
  leavesSandbox: boolean
  onlyReads?: true
}

export interface HostTarget {
  /** With every link resolved, so that this is the file that gets written. */
  path: string
  exists: boolean
  change: HostChange | null
}

export interface HostSource {
  /** With every link resolved, so that this is what gets read. */
  path: string
  /** That file, or those that may be read of that folder. */
  files: string[]
  change: HostChange | null
}

export function hostPath({ kind, workspace }: Caller, given: string): string {
  const path = pathFrom(workspace, given)
  // Windows signs in to a server as soon as a path on it is looked at, which would be before anyone is asked.
  if (kind === 'agent' && isOnOtherShare(workspace, path)) {
    throw new DroidDeckError('POLICY_DENIED', messages.onShare({ path }))
  }
  const unfit = unfitPart(path)
  if (unfit !== null) throw new DroidDeckError('ARGS_INVALID', messages.unfitForWindows({ name: unfit, path }))
  return path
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
  return (path) => isLockFile(path) || /^(droiddeck\.db(-\w+)?|tmp.\w+.alive)$/.test(relative(folder, path))
}

/** The folders that decide what a caller may write, with their links resolved. */
interface Folders {
  workspace: string
  home: string
  config: string
  data: string
  screenshots: string
}

async function foldersOf({ caller, services: { config } }: Context): Promise<Folders> {
  const real = (folder: string): Promise<string> => resolveLinks(folder).catch(() => folder)
  return {
    workspace: await real(caller.workspace),
    home: await real(homedir()),
    config: await real(USER_CONFIG_FOLDER),
    data: await real(config.dataDir),
    screenshots: await real(config.screenshotDir),
  }
}

/** Why a resolved path is not a caller's to write, or null if it is. */
export function whyForeign(
  path: string,
  { workspace, home, config, data, screenshots }: Folders,
  sandbox: Caller['sandbox'],
  platform = process.platform,
): Message | null {
  const paths = pathsOn(platform)
  const isIn = (folder: string): boolean => isInside(folder, path, platform)
  // realpath mends the spelling only of what exists, so whatever forbids has to hold for every spelling.
  const mayBeIn = (folder: string): boolean => isInside(folded(folder, platform), folded(path, platform), platform)
  // A new config file could allow everything.
  if (mayBeIn(config)) return messages.inConfigFolder({ path })
  if (isIn(screenshots) || isIn(paths.join(data, 'outputs'))) return null
  if (mayBeIn(data)) return messages.inDataFolder({ path })
  if (sandbox === 'read-only') return messages.readOnlySandbox({ path })
  // A new file among a user's settings can run at the next login.
  const isSetting = /^(\.[^.]|(Library|AppData|bin)[\\/])/i.test(paths.relative(home, path))
  if (isSetting && isInside(workspace, home, platform)) return messages.amongSettings({ path })
  // Desktop programs start their servers in /, which nobody meant as a place to work.
  const isWorkspace = paths.dirname(workspace) !== workspace
  return isWorkspace && isIn(workspace) ? null : messages.outsideWorkspace({ path })
}

/** Overwriting is a change, and so is writing anywhere but in the workspace or our own output folders. */
export async function hostChange(context: Context, path: string, exists: boolean): Promise<HostChange | null> {
  const why = whyForeign(path, await foldersOf(context), context.caller.sandbox)
  if (why) return { reason: why, leavesSandbox: context.caller.sandbox !== undefined }
  return exists ? { reason: messages.exists({ path }), advice: messages.useNewName(), leavesSandbox: false } : null
}

/** Where one file is to be written. */
export async function hostTarget(context: Context, wanted: string): Promise<HostTarget> {
  const path = await resolveLinks(wanted)
  const existing = await lstat(path).catch(() => null)
  if (existing && !existing.isFile() && !existing.isSymbolicLink()) {
    throw new DroidDeckError('ARGS_INVALID', messages.notAFile({ path }))
  }
  return { path, exists: existing !== null, change: await hostChange(context, path, existing !== null) }
}

/** A folder's files down to `depth`, each with its links resolved. What cannot be looked at is left for its reader to report. */
async function filesAt(path: string, depth: number): Promise<string[]> {
  const isFolder = (await stat(path).catch(() => null))?.isDirectory()
  if (!isFolder) return [path]
  const names = depth > 0 ? await readdir(path).catch(() => []) : []
  const files: string[] = []
  for (const name of names.sort()) {
    const target = await realpath(join(path, name)).catch(() => null)
    if (target !== null) files.push(...(await filesAt(target, depth - 1)))
  }
  return files
}

/** A file or a recording's folder that a call reads. Outside the workspace, an agent has to ask as for a change. */
export async function hostSource(context: Context, given: string): Promise<HostSource> {
  const path = await resolveLinks(hostPath(context.caller, given))
  const files = await filesAt(path, RECORDING_DEPTH)
  const isLocked = await lockedFiles(context.services.config.dataDir)
  if (isLocked(path)) throw new DroidDeckError('FILE_UNREADABLE', messages.ownFile({ path }))
  const folders = await foldersOf(context)
  // A sandbox limits only what is written.
  const [reason] = [path, ...files].flatMap((file) => whyForeign(file, folders, undefined) ?? [])
  return { path, files, change: reason ? { reason, leavesSandbox: false, onlyReads: true } : null }
}
