// The payload of the events buffer (liblog/logprint.cpp): a tag number, then one typed value.
import { decodeText, type RawEntry } from './binary.ts'

export type EventTagNames = ReadonlyMap<number, string>

/** Reads an event-log-tags file, whose lines are a number, a name and a description of the values. */
export function parseEventTags(text: string): EventTagNames {
  return new Map([...text.matchAll(/^(\d{1,10})[ \t]+(\w+)/gm)].map(([, id, name = '']) => [Number(id), name]))
}

/** An event as logcat prints it, or null if its payload is damaged. */
export function decodeEvent(entry: RawEntry, names: EventTagNames): { tag: string; message: string } | null {
  const payload = entry.bytes.subarray(entry.payloadStart, entry.end)
  const view = new DataView(payload.buffer, payload.byteOffset, payload.length)
  let at = 0
  const take = (size: number): number => {
    at += size
    return at - size
  }
  const value = (): string => {
    switch (view.getUint8(take(1))) {
      case 0:
        return String(view.getInt32(take(4), true))
      case 1:
        return String(view.getBigInt64(take(8), true))
      case 2: {
        const start = take(4 + view.getUint32(at, true)) + 4
        return decodeText(payload, start, at)
      }
      case 3:
        return `[${Array.from({ length: view.getUint8(take(1)) }, value).join(',')}]`
      case 4:
        return view.getFloat32(take(4), true).toFixed(6)
      default:
        throw new RangeError('unknown event value type')
    }
  }
  try {
    const id = view.getUint32(take(4), true)
    return { tag: names.get(id) ?? `[${id}]`, message: at < payload.length ? value() : '' }
  } catch {
    // Swallows the RangeError of an unknown type, or of a value that runs past the payload.
    return null
  }
}
