// Which app and build a set of APKs is.

import { buffer } from 'node:stream/consumers'
import { type Manifest, parseManifest } from '@droiddeck/android'
import { Message, sentences } from '@droiddeck/messages'
import { DroidDeckError } from '../../../kernel/error.ts'
import { type Build, buildIdOf, type FileCopy } from '../build.ts'
import { messages } from './messages.ts'

const MAX_MANIFEST_BYTES = 16 * 1024 * 1024

/** The manifest, or why the zip has none. */
async function findManifest(path: string): Promise<Manifest | Message> {
  const { openPromise } = await import('yauzl')
  // Names stay bytes, so that an odd one elsewhere in the zip, which Android ignores, is no error here.
  const zip = await openPromise(path, { decodeStrings: false, autoClose: false })
  try {
    let reason = messages.noManifest()
    for await (const entry of zip.eachEntry()) {
      const name = String(entry.fileName)
      if (name === 'BundleConfig.pb') reason = messages.isBundle()
      else if (/^[^/]+\.apk$|^splits\/.*\.apk$/.test(name)) reason = messages.isArchive()
      if (name !== 'AndroidManifest.xml') continue
      if (entry.uncompressedSize > MAX_MANIFEST_BYTES) return messages.manifestTooLarge()
      return parseManifest(await buffer(await zip.openReadStreamPromise(entry))) ?? messages.manifestUnreadable()
    }
    return reason
  } finally {
    zip.close()
  }
}

async function manifestOf({ path, source, bytes }: FileCopy): Promise<Manifest> {
  const found = await findManifest(path).catch(() => (bytes === 0 ? messages.isEmpty() : messages.notAZip()))
  if (!(found instanceof Message)) return found
  throw new DroidDeckError('APK_INVALID', messages.notAnApk({ source, reason: found }))
}

function notOneApp(problem: Message): DroidDeckError {
  return new DroidDeckError('APK_INVALID', sentences(problem, messages.giveOneApp()))
}

/** Takes one app's base APK and splits. */
export async function buildOf(copies: readonly FileCopy[]): Promise<Build> {
  const apks: (Manifest & { copy: FileCopy })[] = []
  for (const copy of copies) apks.push({ ...(await manifestOf(copy)), copy })
  const base = apks.find(({ split }) => split === null)
  if (!base) throw notOneApp(messages.baseMissing({ source: copies[0]?.source ?? '' }))
  for (const apk of apks) {
    const { source } = apk.copy
    if (apk.package !== base.package) {
      throw notOneApp(
        messages.twoPackages({ source, package: apk.package, baseSource: base.copy.source, basePackage: base.package }),
      )
    }
    const twin = apks.find((other) => other.split === apk.split) ?? apk
    if (twin === apk) continue
    const both = { first: twin.copy.source, second: source }
    throw notOneApp(apk.split ? messages.sameSplit({ ...both, split: apk.split }) : messages.twoBases(both))
  }
  const files = [base, ...apks.filter((apk) => apk !== base)].map(({ copy }) => copy)
  const { versionCode, versionName } = base
  return { id: buildIdOf(files.map(({ sha256 }) => sha256)), package: base.package, versionCode, versionName, files }
}
