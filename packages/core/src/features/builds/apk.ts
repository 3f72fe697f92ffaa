// Copies of APKs. A copy is what gets looked at, approved and installed, so a build that runs meanwhile changes nothing.
import { createHash, randomUUID } from 'node:crypto'
import { type FileHandle, open, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { type Manifest, parseManifest } from '@droiddeck/android'
import { DroidDeckError, storageFailure } from '../../kernel/error.ts'
import { onHostFile, readChunks } from '../../kernel/host-io.ts'
import { lockedFiles, resolveLinks } from '../../kernel/policy/host-files.ts'
import type { Context } from '../../kernel/trpc.ts'
import { byteCounter, type Work } from '../../kernel/work.ts'
import type { Device } from '../devices/service.ts'
import { notOnDevice, Receiver, withFiles } from '../files/service.ts'

const MAX_MANIFEST_BYTES = 16 * 1024 * 1024
/** A zip without the 64-bit extension ends here, and Android installs no other. */
const MAX_FILE_BYTES = 4 * 1024 ** 3

export interface FileCopy {
  sha256: string
  bytes: number
  path: string
  /** Where it came from, for messages. */
  source: string
}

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

async function copyInto(
  folder: string,
  source: string,
  fill: (file: FileHandle, see: (data: Buffer) => void) => Promise<void>,
): Promise<FileCopy> {
  const [path, hash] = [join(folder, randomUUID()), createHash('sha256')]
  let bytes = 0
  try {
    const file = await open(path, 'wx', 0o600)
    await fill(file, (data) => {
      hash.update(data)
      bytes += data.length
    }).finally(() => file.close())
  } catch (cause) {
    throw (cause as NodeJS.ErrnoException).syscall
      ? storageFailure(`Cannot keep a copy of ${source} in the data folder`, cause)
      : cause
  }
  return { sha256: hash.digest('hex'), bytes, path, source }
}

function checkedSize(path: string, isFile: boolean, size: number): number {
  if (!isFile)
    throw new DroidDeckError('APK_INVALID', `${path} is not a file. Give the APK itself, or a list of splits.`)
  if (size > MAX_FILE_BYTES) throw new DroidDeckError('LIMIT_EXCEEDED', `${path} is over 4 GB, which no APK is.`)
  return size
}

export async function copyFromHost(paths: readonly string[], work: Work & Context): Promise<FileCopy[]> {
  const isLocked = await lockedFiles(work.services.config.dataDir)
  let total = 0
  for (const path of paths) {
    if (isLocked(await resolveLinks(path))) throw new DroidDeckError('APK_INVALID', `${path} is DroidDeck's own store.`)
    const facts = await onHostFile(path, () => stat(path))
    total += checkedSize(path, facts.isFile(), facts.size)
  }
  const [folder, count, copies] = [await work.temporaryFolder(), byteCounter(work, 'reading', total), [] as FileCopy[]]
  for (const path of paths) {
    const copy = await copyInto(folder, path, async (file, see) => {
      for await (const chunk of readChunks(path, work.signal)) {
        const written = file.writeFile(chunk)
        see(chunk)
        await written
        count(chunk.length)
      }
    })
    copies.push(copy)
  }
  return copies
}

export function copyFromDevice(device: Device, paths: readonly string[], work: Work): Promise<FileCopy[]> {
  return withFiles(device, work, async ({ sync }) => {
    let total = 0
    for (const path of paths) {
      const { type, size } = (await sync.stat(path)) ?? notOnDevice(path)
      total += checkedSize(path, type === 'file' || type === 'link', size)
    }
    const [folder, count, copies] = [
      await work.temporaryFolder(),
      byteCounter(work, 'keeping', total),
      [] as FileCopy[],
    ]
    const receiver = new Receiver()
    for (const path of paths) {
      const copy = await copyInto(folder, path, (file, see) =>
        receiver.receive(sync, path, file, (data) => {
          see(data)
          count(data.length)
        }),
      )
      copies.push(copy)
    }
    return copies
  })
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
        'its AndroidManifest.xml is not a compiled manifest'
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
