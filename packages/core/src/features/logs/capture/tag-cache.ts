import { CRASH_LINE_TAGS, decodeText, PROCESS_LINE_TAGS } from '@droiddeck/android'

/** Some apps put ids in their tags, so there is no bound on how many a device has. */
const MAX_TAGS = 10_000

export interface Tag {
  readonly text: string
  readonly bytes: Uint8Array
  readonly tellsOfProcesses: boolean
  readonly tellsOfCrashes: boolean
}

/** Finds a tag by its bytes, so that each is decoded once and not once per entry. */
export class TagCache {
  readonly #byHash = new Map<number, Tag>()

  lookUp(bytes: Uint8Array, start: number, end: number): Tag {
    let hash = 0
    for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + (bytes[at] ?? 0)) | 0
    const known = this.#byHash.get(hash)
    if (known?.bytes.length === end - start) {
      let same = 0
      while (start + same < end && known.bytes[same] === bytes[start + same]) same++
      if (start + same === end) return known
    }

    if (this.#byHash.size >= MAX_TAGS) this.#byHash.clear()
    const text = decodeText(bytes, start, end)
    const tag = {
      text,
      bytes: bytes.slice(start, end),
      tellsOfProcesses: PROCESS_LINE_TAGS.has(text),
      tellsOfCrashes: CRASH_LINE_TAGS.has(text),
    }
    this.#byHash.set(hash, tag)
    return tag
  }
}
