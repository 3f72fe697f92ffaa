import { createHash } from 'node:crypto'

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
