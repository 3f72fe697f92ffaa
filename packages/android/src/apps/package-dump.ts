// `dumpsys package NAME`, as Settings.java prints it in dumpPackageLPr.

import escapeStringRegexp from 'escape-string-regexp'
import { appIdOf } from '../system/uid.ts'
import { asciiDigits } from '../text/digits.ts'
import { countIn } from '../text/fields.ts'

interface Permission {
  name: string
  granted: boolean
  /** Only these can be granted and revoked. */
  runtime: boolean
}

export interface PackageDetails {
  name: string
  versionCode: number | null
  versionName: string | null
  minSdk: number | null
  targetSdk: number | null
  appId: number | null
  sharesUid: boolean
  debuggable: boolean
  system: boolean
  splits: string[]
  codePath: string | null
  installer: string | null
  /** On the device's clock, without a zone. */
  firstInstallTime: string | null
  lastUpdateTime: string | null
  /** The Android users that have it. */
  users: number[]
  permissions: Permission[]
}

/** The first line that matches, with all that is indented under it. */
function section(text: string, heading: RegExp): string {
  const lines = text.split('\n')
  const start = lines.findIndex((line) => heading.test(line))
  const depth = lines[start]?.search(/\S/) ?? 0
  const end = lines.findIndex((line, index) => index > start && line.trim() !== '' && line.search(/\S/) <= depth)
  return start < 0 ? '' : lines.slice(start, end < 0 ? undefined : end).join('\n')
}

function grantsIn(text: string, runtime: boolean): Permission[] {
  // A line with userId says where one user differs.
  const grants = text.matchAll(/^ +(\S+): granted=(true|false)(?!.*userId=)/gm)
  return [...grants].map(([, name = '', granted]) => ({ name, granted: granted === 'true', runtime }))
}

function permissionsOf(own: string, shared: string, user: number): Permission[] {
  const ofUser = (text: string): string =>
    section(section(text, new RegExp(`^ +User ${user}:`)), /runtime permissions:/)
  const requested = section(own, /^ +requested permissions:/).matchAll(/\n +([^\s:,]+)/g)
  const known = [
    ...[...requested].map(([, name = '']) => ({ name, granted: false, runtime: false })),
    ...grantsIn(section(own, /^ +install permissions:/), false),
    ...grantsIn(ofUser(own), true),
  ]
  const names = new Set(known.map(({ name }) => name))
  // Apps that share a uid have their runtime permissions listed once, for all of them.
  const inherited = grantsIn(ofUser(shared), true).filter(({ name }) => names.has(name))
  const byName = new Map([...known, ...inherited].map((permission) => [permission.name, permission]))
  return [...byName.values()].sort(
    (a, b) => Number(b.runtime) - Number(a.runtime) || a.name.localeCompare(b.name, 'en'),
  )
}

/** null if the dump does not have the package. An updated system app's factory version, listed after it, is passed over. */
export function parsePackageDump(dump: string, name: string, user: number): PackageDetails | null {
  const text = dump.replaceAll('\r', '')
  const own = section(section(text, /^Packages:/), new RegExp(`^ +Package \\[${escapeStringRegexp(name)}\\]`))
  if (own === '') return null
  const field = (key: string, within = own): string | null => {
    const value = new RegExp(`^ +${key}=(.*)$`, 'm').exec(within)?.[1]
    return value === undefined || value === 'null' ? null : value
  }
  const time = (key: string, within = own): string | null => {
    const value = field(key, within)
    return value && asciiDigits(value)
  }
  // With versionCodeMajor it has 64 bits.
  const versionCode = /^ +versionCode=(-?\d{1,19})\b/m.exec(own)?.[1]
  const flags = (field('flags') ?? field('pkgFlags'))?.split(' ') ?? []
  // It is userId up to Android 13.
  const uid = countIn(own, /^ +(?:appId|userId)=(\d+)/m)
  return {
    name,
    versionCode: versionCode ? Number(versionCode) : null,
    versionName: field('versionName'),
    minSdk: countIn(own, /^ +versionCode=.* minSdk=(\d+)/m),
    targetSdk: countIn(own, /^ +versionCode=.* targetSdk=(\d+)/m),
    appId: uid === null ? null : appIdOf(uid),
    sharesUid: field('sharedUser') !== null,
    debuggable: flags.includes('DEBUGGABLE'),
    system: flags.includes('SYSTEM'),
    splits: field('splits')?.match(/[^\s[\],]+/g) ?? [],
    codePath: field('codePath'),
    installer: field('installerPackageName'),
    // From Android 13 each user has a time of their own.
    firstInstallTime:
      time('firstInstallTime', section(own, new RegExp(`^ +User ${user}:`))) ?? time('firstInstallTime'),
    lastUpdateTime: time('lastUpdateTime'),
    users: [...own.matchAll(/^ +User (\d{1,9}):.* installed=true/gm)].map(([, id]) => Number(id)),
    permissions: permissionsOf(own, section(text, /^Shared users:/), user),
  }
}
