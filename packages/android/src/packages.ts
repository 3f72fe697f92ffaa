import { appIdOf } from './uid.ts'

export interface ListedPackage {
  name: string
  /** null before Android 8, which does not print it. */
  appId: number | null
}

/** Reads `cmd package list packages`, with or without `-U`. Several users' uids may follow one name. */
export function parsePackageList(text: string): ListedPackage[] {
  return [...text.matchAll(/^package:(\S+)(?: +uid:(\d+))?/gm)].map(([, name = '', uid]) => ({
    name,
    appId: uid ? appIdOf(Number(uid)) : null,
  }))
}
