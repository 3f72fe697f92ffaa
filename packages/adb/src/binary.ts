import { execFile } from 'node:child_process'
import { homedir } from 'node:os'
import { dirname, posix, win32 } from 'node:path'
import { promisify } from 'node:util'
import which from 'which'
import type { ServerAddress } from './address.ts'
import { AdbError } from './error.ts'
import { messages } from './messages.ts'

const run = promisify(execFile)

/**
 * Where adb may be, the likeliest first. The working folder is never among them, though Windows would look there
 * first: an agent or a cloned repository can write to it. On Windows only an .exe counts, since a .cmd needs a shell.
 */
export function adbCandidates(configured: string | null, env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string[] {
  const isWindows = platform === 'win32'
  const { join, delimiter, basename, isAbsolute } = isWindows ? win32 : posix
  const name = isWindows ? (configured ?? 'adb').replace(/(\.exe)?$/i, '.exe') : (configured ?? 'adb')
  if (basename(name) !== name) return [name]
  const home = (isWindows ? env.USERPROFILE : env.HOME) ?? homedir()
  const usualSdk = isWindows
    ? join(env.LOCALAPPDATA ?? join(home, 'AppData', 'Local'), 'Android', 'Sdk')
    : join(home, platform === 'darwin' ? 'Library/Android/sdk' : 'Android/Sdk')
  const sdks = configured ? [] : [env.ANDROID_HOME, env.ANDROID_SDK_ROOT, usualSdk]
  const folders = [
    ...(env.PATH ?? '').split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, '$1')),
    ...sdks.flatMap((sdk) => (sdk ? join(sdk, 'platform-tools') : [])),
  ]
  return folders.filter((folder) => isAbsolute(folder)).map((folder) => join(folder, name))
}

/** The adb program: `configured` if there is one, else the first on PATH or in an Android SDK. */
export async function findAdb(configured: string | null, env: NodeJS.ProcessEnv): Promise<string> {
  for (const candidate of adbCandidates(configured, env, process.platform)) {
    const found = await which(candidate, { nothrow: true })
    if (found) return found
  }
  throw new AdbError('ADB_NOT_FOUND', configured ? messages.badAdbPath({ path: configured }) : messages.noAdb())
}

export function isOnThisMachine(address: ServerAddress): boolean {
  return 'path' in address || address.host === '127.0.0.1'
}

/** Starts a server at a local address. Like any adb server, it outlives this process. */
export async function startAdbServer(
  adb: string,
  address: ServerAddress,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<void> {
  const socket = 'path' in address ? `localfilesystem:${address.path}` : `tcp:${address.port}`
  try {
    // Windows lets nobody delete or rename a folder that a process runs in.
    await run(adb, ['-L', socket, 'start-server'], { cwd: dirname(adb), env, signal, windowsHide: true })
  } catch (cause) {
    signal.throwIfAborted()
    const reason = (cause as Error).message.trim().split('\n').at(-1) ?? ''
    throw new AdbError('ADB_UNAVAILABLE', messages.startFailed({ adb, reason }), { cause })
  }
}

/** The platform-tools release, such as 34.0.5. The protocol's version cannot tell releases apart. */
export async function adbRelease(adb: string, signal: AbortSignal): Promise<string | null> {
  const { stdout } = await run(adb, ['version'], { signal, windowsHide: true })
  return /^Version (\d+\.\d+\.\d+)/m.exec(stdout)?.[1] ?? null
}
