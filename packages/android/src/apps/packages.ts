import type { Text } from '@droiddeck/messages'
import { appIdOf } from '../system/uid.ts'
import { messages } from './messages.ts'

/** `dumpsys package` takes any other word for one of its own commands. */
export const PACKAGE_NAME = /^(?=.{1,255}$)(android|[A-Za-z]\w*(\.\w+)+)$/

export interface ListedPackage {
  name: string
  /** Both are null before Android 8, which does not print them. */
  appId: number | null
  versionCode: number | null
}

/** Reads `cmd package list packages`, with or without its extra columns. Several users' uids may follow one name. */
export function parsePackageList(text: string): ListedPackage[] {
  const rows = text.matchAll(/^package:(\S+)(?: +versionCode:(\d{1,19})\b)?(?: +uid:(\d{1,10})\b)?/gm)
  return [...rows].map(([, name = '', code, uid]) => ({
    name,
    appId: uid ? appIdOf(Number(uid)) : null,
    versionCode: code ? Number(code) : null,
  }))
}

/** Reads `pm list users`, for their numbers. */
export function parseUsers(text: string): number[] {
  return [...text.matchAll(/^[\t ]*UserInfo\{(\d{1,9}):/gm)].map(([, id]) => Number(id))
}

/** Whether a command was refused because its user forbids debugging (UserController.java). */
export function isUserClosed(output: string): boolean {
  return output.includes('Shell does not have permission to access user')
}

/** Reads `pm path`: the base APK, then its splits. */
export function parseApkPaths(text: string): string[] {
  return [...text.matchAll(/^package:(\/.*)$/gm)].map(([, path = '']) => path)
}

type PackageVerdict = { isSuccess: true } | { isSuccess: false; code: string | null; reason: Text }

/** Reads what an install step, an uninstall or a clear printed. Their exit codes differ between releases. */
export function parsePackageVerdict(output: string): PackageVerdict {
  // Recent releases install the app, print warnings in place of "Success", and exit with a failure.
  if (/^(Success|Completed with warning)/m.test(output)) return { isSuccess: true }
  const rest = /^Failure \[(.*)/ms.exec(output)?.[1] ?? ''
  const end = rest.search(/\]$/m)
  const reason = end < 0 ? firstErrorLine(output) : rest.slice(0, end)
  return { isSuccess: false, code: /\b(?:INSTALL|DELETE)_[A-Z_]+/.exec(String(reason))?.[0] ?? null, reason }
}

/** The line that names the cause, among a Java stack trace or a page of usage. */
export function firstErrorLine(output: string): Text {
  const lines = output.split('\n').map((line) => line.trim())
  const line = lines.find((candidate) => candidate !== '' && !/^Exception occurred while executing/.test(candidate))
  return line?.slice(0, 500) ?? messages.gaveNoReason()
}
