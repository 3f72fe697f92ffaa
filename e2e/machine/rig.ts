import { spawnSync } from 'node:child_process'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { libraryPath, unpackDebianPackages, writeLauncher } from './debian.ts'

export const rigRun = fileURLToPath(new URL('../rig/run', import.meta.url))

const PACKAGES = ['adb', 'adbd', 'mksh', 'toybox', 'ripgrep']

/** The environment in which `rig/run` works on this machine, or the reason that it cannot. */
export function prepareRig(): { env: NodeJS.ProcessEnv } | { unavailable: string } {
  if (process.platform !== 'linux') return { unavailable: 'it needs Linux namespaces' }
  const env: NodeJS.ProcessEnv = { ...process.env, RIG_DEVICES: '0' }
  if (!env.RIG_ADBD) {
    const root = unpackDebianPackages('rig', PACKAGES, 'backports')
    if (!root) return { unavailable: `its packages are Debian's; install ${PACKAGES.join(', ')} and set RIG_ADBD` }
    const libraries = { LD_LIBRARY_PATH: libraryPath(root, ['android']) }
    writeLauncher(root, 'adb', 'usr/lib/android-sdk/platform-tools/adb', libraries)
    env.PATH = [join(root, 'launchers'), env.PATH, join(root, 'usr/bin'), join(root, 'bin')].join(delimiter)
    env.RIG_ADBD = join(root, 'usr/lib/android-sdk/platform-tools/adbd')
    env.RIG_LIBS = libraries.LD_LIBRARY_PATH
  }
  const trial = spawnSync(rigRun, ['true'], { env: { ...env, RIG_DEVICES: '1' }, encoding: 'utf8' })
  return trial.status === 0 ? { env } : { unavailable: `it did not start: ${trial.stderr?.trim() || trial.error}` }
}
