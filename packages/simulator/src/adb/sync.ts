import { type Connection, SYNC_DATA_BYTES, SYNC_HEADER_BYTES, syncHeader } from '@droiddeck/adb'
import type { Storage } from '../device/storage.ts'

const ENOENT = 2
const MODES = { file: 0o100660, folder: 0o040770, link: 0o120777 }

function statOf(storage: Storage, id: string, path: string): Buffer {
  const bytes = Buffer.alloc(72)
  bytes.write(id, 'latin1')
  const file = storage.find(path)
  const type = id !== 'STA2' && storage.isLink(path) ? 'link' : file?.data ? 'file' : 'folder'
  bytes.writeUInt32LE(file ? MODES[type] : ENOENT, file ? 24 : 4)
  bytes.writeBigUInt64LE(BigInt(file?.data?.length ?? 0), 40)
  bytes.writeBigInt64LE(BigInt(Math.floor(file?.modified ?? 0)), 56)
  return bytes
}

function listing(storage: Storage, path: string): Buffer {
  const entries = storage.names(path).flatMap((name) => {
    const length = Buffer.alloc(4)
    length.writeUInt32LE(Buffer.byteLength(name))
    return [statOf(storage, 'DNT2', `${path.replace(/\/$/, '')}/${name}`), length, Buffer.from(name)]
  })
  return Buffer.concat([...entries, Buffer.from('DONE'), Buffer.alloc(72)])
}

async function readRequest(connection: Connection): Promise<{ id: string; value: number; data: Buffer } | null> {
  const header = await connection.read(SYNC_HEADER_BYTES)
  if (!header) return null
  const id = header.toString('latin1', 0, 4)
  const value = header.readUInt32LE(4)
  const data = id === 'DONE' ? Buffer.alloc(0) : value <= SYNC_DATA_BYTES && (await connection.read(value))
  return data ? { id, value, data } : null
}

async function receive(connection: Connection, storage: Storage, path: string): Promise<void> {
  const pieces: Buffer[] = []
  let room = storage.freeBytes
  for (let request = await readRequest(connection); request; request = await readRequest(connection)) {
    if (request.id === 'DONE') {
      storage.write(path, Buffer.concat(pieces), request.value)
      return connection.write(syncHeader('OKAY', 0))
    }
    room -= request.data.length
    if (room < 0) throw new Error('No space left on device')
    pieces.push(request.data)
  }
}

/** The device's side of the sync service, with its 64-bit stat and list alone. */
export async function serveSync(connection: Connection, storage: Storage): Promise<void> {
  try {
    for (
      let request = await readRequest(connection);
      request && request.id !== 'QUIT';
      request = await readRequest(connection)
    ) {
      const { id } = request
      const path = request.data.toString()
      if (id === 'STA2' || id === 'LST2') await connection.write(statOf(storage, id, path))
      else if (id === 'LIS2') await connection.write(listing(storage, path))
      else if (id === 'SEND') await receive(connection, storage, path.replace(/,\d+$/, ''))
      else if (id !== 'RECV') throw new Error(`unknown command ${id}`)
      else {
        for (let rest = storage.read(path); rest.length > 0; rest = rest.subarray(SYNC_DATA_BYTES)) {
          const data = rest.subarray(0, SYNC_DATA_BYTES)
          await connection.write(syncHeader('DATA', data.length), data)
        }
        await connection.write(syncHeader('DONE', 0))
      }
    }
  } catch (error) {
    const reason = Buffer.from((error as Error).message)
    await connection.write(syncHeader('FAIL', reason.length), reason)
    // Closing with input unread could cost the client the reason.
    await connection.forEachChunk(() => undefined)
  }
}
