import { execFile } from 'node:child_process'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import which from 'which'
import type { ServerAddress } from './address.ts'
import { AdbError } from './error.ts'

const run = promisify(execFile)

function usualSdkFolder(env: NodeJS.ProcessEnv): string {
  const home = env.HOME ?? homedir()
  if (process.platform === 'win32') return join(env.LOCALAPPDATA ?? join(home, 'AppData', 'Local'), 'Android', 'Sdk')
  return process.platform === 'darwin' ? join(home, 'Library', 'Android', 'sdk') : join(home, 'Android', 'Sdk')
}

/** The adb program: `configured` if there is one, else the first on PATH or in an Android SDK. */
export async function findAdb(configured: string | null, env: NodeJS.ProcessEnv): Promise<string> {
  const sdks = [env.ANDROID_HOME, env.ANDROID_SDK_ROOT, usualSdkFolder(env)]
  const inSdks = sdks.flatMap((sdk) => (sdk ? [join(sdk, 'platform-tools', 'adb')] : []))
  for (const candidate of configured ? [configured] : ['adb', ...inSdks]) {
    const found = await which(candidate, { nothrow: true, path: env.PATH })
    if (found) return found
  }
  throw new AdbError(
    'ADB_NOT_FOUND',
    configured
      ? `adbPath is ${configured}, which is not a program. Correct it, or remove it from the config.`
      : "adb is not on PATH or in an Android SDK. Install Android's platform-tools, or set adbPath in the config.",
  )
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
    await run(adb, ['-L', socket, 'start-server'], { env, signal, windowsHide: true })
  } catch (cause) {
    signal.throwIfAborted()
    const reason = (cause as Error).message.trim().split('\n').at(-1)
    throw new AdbError('ADB_UNAVAILABLE', `"${adb} start-server" failed: ${reason}`, { cause })
  }
}

/** The platform-tools release, such as 34.0.5. The protocol's version cannot tell releases apart. */
export async function adbRelease(adb: string, signal: AbortSignal): Promise<string | null> {
  const { stdout } = await run(adb, ['version'], { signal, windowsHide: true })
  return /^Version (\d+\.\d+\.\d+)/m.exec(stdout)?.[1] ?? null
}
