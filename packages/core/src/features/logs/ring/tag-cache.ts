import { decodeText, hasBytesAt } from '@droiddeck/android'

/** Some apps put ids in their tags, so there is no bound on how many a device has. */
const MAX_TAGS = 10_000

interface Tag {
  readonly text: string
  readonly hash: number
  readonly bytes: Uint8Array
}

const byHash = new Map<number, Tag>()

/** Finds a tag by its bytes, so that each is decoded once and not once per entry. */
export function internTag(bytes: Uint8Array, start: number, end: number): Tag {
  let hash = 0
  for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + (bytes[at] ?? 0)) | 0
  const known = byHash.get(hash)
  if (known?.bytes.length === end - start && hasBytesAt(bytes, start, known.bytes)) return known

  if (byHash.size >= MAX_TAGS) byHash.clear()
  const tag = { text: decodeText(bytes, start, end), hash, bytes: Uint8Array.from(bytes.subarray(start, end)) }
  byHash.set(hash, tag)
  return tag
}
