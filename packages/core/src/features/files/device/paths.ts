// Paths on a device.
import { posix } from 'node:path'
import { sentences } from '@droiddeck/messages'
import { z } from 'zod'
import { DroidDeckError } from '../../../kernel/error.ts'
import { refusedWith } from '../../../kernel/input/schema-message.ts'
import { messages } from '../messages.ts'

/** What a shell would expand: `*`, `?`, `[abc]` and `{a,b}`. */
const GLOB = /[*?]|\[.+\]|\{.*,.*\}/

const anyDevicePath = z
  .string()
  .max(1000)
  .refine((path) => !path.includes('\0') && path.isWellFormed(), refusedWith(messages.unfitCharacter()))

export const devicePathParameter = anyDevicePath.regex(/^\//, refusedWith(messages.notAbsolute()))

/** A relative path starts at `/`, as it does for `adb pull` and `adb shell`. */
export const rootedPathParameter = anyDevicePath
  .regex(/\S/, refusedWith(messages.notAPath()))
  .overwrite((path) => (path.startsWith('/') ? path : `/${path.replace(/^(\.\/+)+/, '')}`))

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
  const wording = sentences(messages.notOnDevice({ path }), looksLikeGlob(path) && messages.noGlobs())
  throw new DroidDeckError('DEVICE_FILE_NOT_FOUND', wording)
}
