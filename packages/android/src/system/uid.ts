// android.os.Process and UserHandle: a uid is a user's number times 100,000 plus an app id.
import { countOf } from '../text/fields.ts'

const PER_USER = 100_000
const FIRST_APP = 10_000
const FIRST_ISOLATED = 99_000

export function appIdOf(uid: number): number {
  return uid % PER_USER
}

export function userOf(uid: number): number {
  return Math.floor(uid / PER_USER)
}

export function isAppUid(uid: number): boolean {
  return appIdOf(uid) >= FIRST_APP
}

/** The users with fixed ids that log most (android_filesystem_config.h). */
const NAMED_USERS: ReadonlyMap<string, number> = new Map([
  ['root', 0],
  ['system', 1000],
  ['radio', 1001],
  ['bluetooth', 1002],
  ['wifi', 1010],
  ['media', 1013],
  ['nfc', 1027],
  ['shell', 2000],
])

/** The uid in a number, a name such as `system`, ps's `u0_a123` or ActivityManager's `u0a123`; else null. */
export function parseUserName(text: string): number | null {
  const [, user, kind, id] = /^u(\d{1,5})_?([ais])(\d{1,5})$/.exec(text) ?? []
  if (!kind) return countOf(text) ?? NAMED_USERS.get(text) ?? null
  return Number(user) * PER_USER + Number(id) + (kind === 'a' ? FIRST_APP : kind === 'i' ? FIRST_ISOLATED : 0)
}
