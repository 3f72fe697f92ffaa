// Telling adbd from other listeners, by the first packet of its own protocol (adb/protocol.txt).
import type { HostPort } from './address.ts'
import { Connection } from './connection.ts'
import { attempt } from './deadline.ts'

const HEADER_BYTES = 24
const PROTOCOL_VERSION = 0x01000001
const MAX_PAYLOAD = 1024 * 1024
const ANSWER_WITHIN_MS = 1000

function hello(): Buffer {
  const payload = Buffer.from('host::')
  const header = Buffer.alloc(HEADER_BYTES)
  header.write('CNXN', 'latin1')
  const checksum = payload.reduce((sum, byte) => sum + byte, 0)
  const fields = [PROTOCOL_VERSION, MAX_PAYLOAD, payload.length, checksum, ~header.readUInt32LE(0) >>> 0]
  for (const [index, value] of fields.entries()) header.writeUInt32LE(value, 4 + 4 * index)
  return Buffer.concat([header, payload])
}

/** It offers no key, so the device shows no prompt (adb/daemon/auth.cpp). */
export async function isAdbd(address: HostPort, signal: AbortSignal): Promise<boolean> {
  const verdict = await attempt({ milliseconds: ANSWER_WITHIN_MS, signals: [signal] }, async (limited) => {
    const connection = new Connection(address, limited)
    try {
      void connection.write(hello())
      const header = await connection.read(HEADER_BYTES)
      if (!header || header.readInt32LE(20) !== ~header.readInt32LE(0)) return false
      const command = header.toString('latin1', 0, 4)
      // An echo server returns our own CNXN, and so does a socket that has connected to itself.
      if (command === 'CNXN') return (await connection.read(8))?.toString('latin1') === 'device::'
      return command === 'AUTH' || command === 'STLS'
    } finally {
      connection.close()
    }
  })
  return verdict === true
}
