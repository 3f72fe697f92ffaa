// What a path or a name means on this computer. Each rule takes the platform, so that any system can test them all.
import { homedir } from 'node:os'
import { posix, resolve, win32 } from 'node:path'

const MAX_NAME_BYTES = 255
/** From "Naming Files, Paths, and Namespaces" in the Win32 documentation. */
const UNFIT_FOR_WINDOWS = /[<>:"\\|?*\p{Cc}]|[. ]$|^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/iu

export const pathsOn = (platform: NodeJS.Platform): typeof posix => (platform === 'win32' ? win32 : posix)

/** `~` is expanded here, since no shell does so inside a config file, inside JSON or after `key=`. */
export function pathFrom(folder: string, given: string): string {
  return resolve(
    folder,
    given.replace(/^~(?=$|[\\/])/, () => homedir()),
  )
}

/** Whether a name from a device or a browser is one plain step down from a folder. */
export function isHostName(name: string, platform = process.platform): boolean {
  if (['', '.', '..'].includes(name) || /[/\0]/.test(name) || Buffer.byteLength(name) > MAX_NAME_BYTES) return false
  return platform !== 'win32' || !UNFIT_FOR_WINDOWS.test(name)
}

/** The same for spellings that the system's usual disk takes for one: in any case, and on macOS with accents composed or not. */
export function folded(path: string, platform = process.platform): string {
  if (platform === 'darwin') return path.normalize('NFD').toLowerCase()
  return platform === 'win32' ? path.toLowerCase() : path
}

export function isInside(folder: string, path: string, platform = process.platform): boolean {
  const { relative, isAbsolute, sep } = pathsOn(platform)
  const way = relative(folder, path)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}

/** The first part of an absolute path that Windows would take for a device, a hidden stream or another name. */
export function unfitPart(path: string, platform = process.platform): string | null {
  if (platform !== 'win32') return null
  const parts = path.slice(win32.parse(path).root.length).split(win32.sep)
  return parts.find((part) => UNFIT_FOR_WINDOWS.test(part)) ?? null
}

/** Whether it is on a network share, or among Windows's devices, and `folder` is not on the same. */
export function isOnOtherShare(folder: string, path: string, platform = process.platform): boolean {
  return platform === 'win32' && path.startsWith('\\\\') && !isInside(win32.parse(folder).root, path, platform)
}
