// Which app and build a set of APKs is.
import { createHash } from 'node:crypto'
import { buffer } from 'node:stream/consumers'
import { type Manifest, parseManifest } from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'
import type { FileCopy } from './copies.ts'

const MAX_MANIFEST_BYTES = 16 * 1024 * 1024

export interface Build {
  /** Its APK's SHA-256, since rebuilds share a version code. For splits, the SHA-256 of theirs. */
  id: string
  package: string
  versionCode: number | null
  versionName: string | null
  /** The base APK first. */
  files: FileCopy[]
}

export const bytesOf = ({ files }: Build): number => files.reduce((sum, { bytes }) => sum + bytes, 0)

export function buildIdOf(hashes: readonly string[]): string {
  return hashes.length === 1
    ? (hashes[0] ?? '')
    : createHash('sha256').update(hashes.toSorted().join('\n')).digest('hex')
}

/** The manifest, or why the zip has none. */
async function findManifest(path: string): Promise<Manifest | string> {
  const { openPromise } = await import('yauzl')
  // Names stay bytes, so that an odd one elsewhere in the zip, which Android ignores, is no error here.
  const zip = await openPromise(path, { decodeStrings: false, autoClose: false })
  try {
    let reason = 'it has no AndroidManifest.xml'
    for await (const entry of zip.eachEntry()) {
      const name = String(entry.fileName)
      if (name === 'BundleConfig.pb') reason = 'it is an App Bundle. Make APKs of it with bundletool'
      else if (/^[^/]+\.apk$|^splits\/.*\.apk$/.test(name))
        reason = 'it is an archive of APKs. Unzip it, and give those as a list'
      if (name !== 'AndroidManifest.xml') continue
      if (entry.uncompressedSize > MAX_MANIFEST_BYTES) return 'its manifest is over 16 MB'
      return (
        parseManifest(await buffer(await zip.openReadStreamPromise(entry))) ??
        'its AndroidManifest.xml is not a compiled manifest, with at most 200 attributes an element and 64 KB a string'
      )
    }
    return reason
  } finally {
    zip.close()
  }
}

async function manifestOf({ path, source, bytes }: FileCopy): Promise<Manifest> {
  const found = await findManifest(path).catch(() =>
    bytes === 0 ? 'it is empty' : 'it is not a whole zip file. It is of another kind, or was cut short',
  )
  if (typeof found !== 'string') return found
  throw new DroidDeckError('APK_INVALID', `${source} is not an APK: ${found}.`)
}

/** One app's base APK and splits. */
export async function buildOf(copies: readonly FileCopy[]): Promise<Build> {
  const apks: (Manifest & { copy: FileCopy })[] = []
  for (const copy of copies) apks.push({ ...(await manifestOf(copy)), copy })
  const refuse = (problem: string): never => {
    throw new DroidDeckError('APK_INVALID', `${problem} Give one app's base APK with its splits.`)
  }
  const base =
    apks.find(({ split }) => split === null) ?? refuse(`${copies[0]?.source} is a split, and its base APK is missing.`)
  for (const apk of apks) {
    const twin = apks.find((other) => other.split === apk.split)
    if (apk.package !== base.package)
      refuse(`${apk.copy.source} is of ${apk.package}, and ${base.copy.source} of ${base.package}.`)
    if (twin !== apk)
      refuse(
        `${twin?.copy.source} and ${apk.copy.source} are both ${apk.split ? `the split ${apk.split}` : 'base APKs'}.`,
      )
  }
  const files = [base, ...apks.filter((apk) => apk !== base)].map(({ copy }) => copy)
  const { versionCode, versionName } = base
  return { id: buildIdOf(files.map(({ sha256 }) => sha256)), package: base.package, versionCode, versionName, files }
}
