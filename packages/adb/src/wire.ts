// The framing of the adb server's protocol (adb/SERVICES.TXT) and of shell v2 (adb/shell_protocol.h).
import type { Message } from '@droiddeck/messages'
import type { Connection } from './connection.ts'
import { AdbError } from './error.ts'
import { messages } from './messages.ts'

const MAX_FRAME_BYTES = 0xffff

/** Text behind its length in four hex digits. */
export function frame(text: string): Buffer {
  const length = Buffer.byteLength(text)
  if (length > MAX_FRAME_BYTES) {
    throw new AdbError('LIMIT_EXCEEDED', messages.requestTooLong({ limit: MAX_FRAME_BYTES, length }))
  }
  return Buffer.from(length.toString(16).padStart(4, '0') + text)
}

export function malformed(expected: Message, bytes: Buffer): AdbError {
  const received = JSON.stringify(bytes.toString('latin1'))
  return new AdbError('ADB_PROTOCOL', messages.malformed({ expected, received }))
}

/** Reads one frame, or null if the connection ends. `head` is its first four bytes, where they are already read. */
export async function readFrame(connection: Connection, head?: Buffer): Promise<string | null> {
  const digits = head ?? (await connection.read(4))
  if (!digits) return null
  if (!/^[0-9a-f]{4}$/i.test(digits.toString('latin1'))) throw malformed(messages.aLength(), digits)
  return (await connection.read(Number.parseInt(digits.toString('latin1'), 16)))?.toString() ?? null
}

export const PACKET = { stdin: 0, stdout: 1, stderr: 2, exit: 3, closeStdin: 4, windowSize: 5 } as const
export const PACKET_HEADER_BYTES = 5

export function packet(id: number, data: Uint8Array = new Uint8Array()): Buffer {
  const bytes = Buffer.allocUnsafe(PACKET_HEADER_BYTES + data.length)
  bytes.writeUInt8(id, 0)
  bytes.writeUInt32LE(data.length, 1)
  bytes.set(data, PACKET_HEADER_BYTES)
  return bytes
}
