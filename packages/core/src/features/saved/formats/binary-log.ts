// What `logcat -B` wrote to a file.
import {
  decodeEvent,
  decodeText,
  EntryScanner,
  holdsEvents,
  type LogTally,
  levelOf,
  type RawEntry,
  trimMessageEnd,
  UNKNOWN_UID,
} from '@droiddeck/android'
import type { Message } from '@droiddeck/messages'
import { messages } from '../messages.ts'
import type { ByteReader } from './byte-reader.ts'

/** `adb shell` on an old device, through its pty, put a CR before every LF. */
const isMangled = (head: Buffer): boolean => head.includes('\r\n') && !/(?<!\r)\n/.test(head.toString('latin1'))
const repaired = (bytes: Buffer): Buffer => Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')

function fitsWell(bytes: Buffer): boolean {
  let entries = 0
  let damage = 0
  const count = ({ count }: { count: number }): void => {
    entries += count
  }
  // The file has to start with an entry, and hold hardly anything else.
  const skipped = (): void => {
    damage += entries === 0 ? Infinity : 1
  }
  new EntryScanner({ entries: count, skipped }).push(bytes)
  return entries > 0 && damage < bytes.length / 10
}

/** null if the file is not one. */
export function binaryLogReader(head: Buffer, log: LogTally, notes: Message[]): ByteReader | null {
  const needsRepair = isMangled(head) && fitsWell(repaired(head))
  if (!needsRepair && !fitsWell(head)) return null
  let skipped = 0
  let held = Buffer.alloc(0) as Buffer
  const add = (raw: RawEntry, messageStart: number): void => {
    const { bytes, payloadStart, end, pid, tid, uid, time } = raw
    const text = (): { tag: string; message: string } => ({
      tag: decodeText(bytes, payloadStart + 1, messageStart - 1),
      message: decodeText(bytes, messageStart, trimMessageEnd(bytes, messageStart, end)),
    })
    const isEvent = holdsEvents(raw.buffer)
    const decoded = isEvent ? decodeEvent(raw, new Map()) : messageStart > 0 && text()
    const level = isEvent ? 'I' : levelOf(bytes[payloadStart] ?? 0)
    if (decoded)
      log.add({
        ...decoded,
        pid,
        tid,
        level,
        uid: uid === UNKNOWN_UID ? null : uid,
        stamp: (time / 1000).toFixed(3),
        process: null,
        continues: null,
      })
    else skipped += end - raw.start
  }
  const scanner = new EntryScanner({
    entries(batch) {
      for (let index = 0; index < batch.count; index++) add(batch.entry(index), batch.messageStarts[index] ?? 0)
    },
    skipped(count) {
      skipped += count
    },
  })
  return {
    push(chunk) {
      if (!needsRepair) return scanner.push(chunk)
      const bytes = Buffer.concat([held, chunk])
      held = bytes.subarray(bytes.at(-1) === 0x0d ? -1 : bytes.length)
      scanner.push(repaired(bytes.subarray(0, bytes.length - held.length)))
    },
    end() {
      scanner.push(held)
      const count = skipped + scanner.pendingBytes
      if (count > 0) notes.push(messages.skippedBytes({ count }))
      return { kind: 'logcat-binary' }
    },
  }
}
