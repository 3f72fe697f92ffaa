// The sync service: files without a shell (adb/file_sync_protocol.h, adb/daemon/file_sync_service.cpp).
import type { Message, Text } from '@droiddeck/messages'
import type { ByteStream, ChunkConsumer } from './byte-stream.ts'
import { AdbError } from './error.ts'
import { messages } from './messages.ts'
import { malformed } from './wire.ts'

export const SYNC_HEADER_BYTES = 8
export const SYNC_DATA_BYTES = 64 * 1024
const MAX_PATH_BYTES = 1024
const MAX_NAME_BYTES = 1024
const MAX_ENTRIES = 200_000

const FILE_TYPES: Record<number, FileType> = { 8: 'file', 4: 'directory', 10: 'link' }
/** adb sends Linux's numbers whatever the system (adb/sysdeps/errno.cpp). */
const ERRNO_REASONS: Record<number, () => Message> = {
  1: messages.notPermitted,
  13: messages.permissionDenied,
  36: messages.nameTooLong,
  40: messages.tooManyLinks,
}
const MISSING_ERRNOS = [2, 20]

export type FileType = 'file' | 'directory' | 'link' | 'other'

export interface WholeFile extends Pick<FileFacts, 'mode' | 'modified'> {
  path: string
  /** The path for errors. */
  shownAs: string
  content: Buffer
}

export interface FileFacts {
  type: FileType
  /** Permission bits. */
  mode: number
  size: number
  /** In seconds. */
  modified: number
}

export interface FolderEntry {
  name: string
  /** null for an entry that may be listed but not looked at. */
  facts: FileFacts | null
}

export function syncHeader(id: string, value: number): Buffer {
  const header = Buffer.allocUnsafe(SYNC_HEADER_BYTES)
  header.write(id, 'latin1')
  header.writeUInt32LE(value, 4)
  return header
}

function requestFrames(id: string, path: string): [Buffer, Buffer] {
  const bytes = Buffer.from(path)
  // adbd would use the part before a NUL.
  if (bytes.includes(0)) throw new AdbError('ARGS_INVALID', messages.nulInPath())
  if (bytes.length > MAX_PATH_BYTES) {
    throw new AdbError('LIMIT_EXCEEDED', messages.pathTooLong({ limit: MAX_PATH_BYTES, start: path.slice(0, 80) }))
  }
  return [syncHeader(id, bytes.length), bytes]
}

const sendTarget = (path: string, mode: number): string => `${path},${0o100000 | mode}`
const doneFrame = (modified: number): Buffer =>
  syncHeader('DONE', Math.min(Math.max(0, Math.floor(modified)), 0xffffffff))

function* dataFrames(chunk: Buffer): Generator<Buffer> {
  for (let at = 0; at < chunk.length; at += SYNC_DATA_BYTES) {
    const data = chunk.subarray(at, at + SYNC_DATA_BYTES)
    yield syncHeader('DATA', data.length)
    yield data
  }
}

function factsOf(mode: number, size: number, modified: number): FileFacts {
  return { type: FILE_TYPES[mode >> 12] ?? 'other', mode: mode & 0o777, size, modified }
}

/** The two layouts of a stat, each after its id. The older has 32-bit sizes, and zeros in place of an error. */
const LAYOUTS = {
  v1: {
    listId: 'LIST',
    entryId: 'DENT',
    bytes: 16,
    errno: (bytes: Buffer): number => (bytes.readUInt32LE(4) === 0 ? 2 : 0),
    facts: (bytes: Buffer): FileFacts => factsOf(bytes.readUInt32LE(4), bytes.readUInt32LE(8), bytes.readUInt32LE(12)),
  },
  v2: {
    listId: 'LIS2',
    entryId: 'DNT2',
    bytes: 72,
    errno: (bytes: Buffer): number => bytes.readUInt32LE(4),
    facts: (bytes: Buffer): FileFacts =>
      factsOf(bytes.readUInt32LE(24), Number(bytes.readBigUInt64LE(40)), Number(bytes.readBigInt64LE(56))),
  },
}

/** A `reason` that is a string ends in strerror's text, as adbd and toybox word it. */
export function deviceFileFailure(path: string, reason: Text): AdbError {
  if (typeof reason !== 'string') return new AdbError('DEVICE_FILE_FAILED', messages.fileFailed({ path, reason }))
  if (/No space left|quota exceeded/i.test(reason)) return new AdbError('DISK_FULL', messages.storageFull({ path }))
  if (reason.includes('No such file')) return new AdbError('DEVICE_FILE_NOT_FOUND', messages.fileNotFound({ path }))
  return new AdbError('DEVICE_FILE_FAILED', messages.fileFailed({ path, reason: reason.trim().replace(/\.$/, '') }))
}

function lost(): AdbError {
  return new AdbError('DEVICE_LOST', messages.lostInTransfer())
}

/** A session that takes one request at a time. adbd ends one at any failure, so the next request opens another. */
export class Sync {
  readonly #open: () => Promise<ByteStream>
  readonly #hasStatV2: boolean
  readonly #hasListV2: boolean
  #stream: ByteStream | null = null

  constructor(open: () => Promise<ByteStream>, features: readonly string[]) {
    this.#open = open
    this.#hasStatV2 = features.includes('stat_v2')
    this.#hasListV2 = features.includes('ls_v2')
  }

  /** Of the path itself, or null if nothing is there. */
  lstat(path: string): Promise<FileFacts | null> {
    return this.#stat(this.#hasStatV2 ? 'LST2' : 'STAT', path)
  }

  /** Of what the path leads to. Android 7 can follow a link to a folder only; any other stays a link. */
  async stat(path: string): Promise<FileFacts | null> {
    if (this.#hasStatV2) return this.#stat('STA2', path)
    const facts = await this.lstat(path)
    return (facts?.type === 'link' && (await this.lstat(`${path}/.`))) || facts
  }

  /** With `.` and `..` where the device sends them. A folder that cannot be read looks empty. */
  async list(path: string): Promise<FolderEntry[]> {
    const layout = this.#hasListV2 ? LAYOUTS.v2 : LAYOUTS.v1
    const entries = await this.#request(layout.listId, path, async (stream) => {
      const listed: FolderEntry[] = []
      for (;;) {
        const bytes = await read(stream, layout.bytes + 4)
        const id = bytes.toString('latin1', 0, 4)
        const nameBytes = bytes.readUInt32LE(layout.bytes)
        if (id === 'DONE') return listed
        if (id !== layout.entryId || nameBytes > MAX_NAME_BYTES)
          throw malformed(messages.aFolderEntry(), bytes.subarray(0, 8))
        if (listed.length >= MAX_ENTRIES) throw new AdbError('LIMIT_EXCEEDED', messages.tooManyEntries({ path }))
        const name = (await read(stream, nameBytes)).toString()
        listed.push({ name, facts: layout.errno(bytes) ? null : layout.facts(bytes) })
      }
    })
    if (this.#hasListV2 || !this.#hasStatV2) return entries
    // Android 8 to 10 list sizes in 32 bits, and can tell the true size of one file at a time.
    for (const entry of entries.filter(({ facts }) => facts?.type === 'file')) {
      entry.facts = await this.lstat(`${path}/${entry.name}`).catch(() => entry.facts)
    }
    return entries
  }

  /** Resolves once the device has said that this was all. */
  pull(path: string, consume: ChunkConsumer): Promise<void> {
    return this.#request('RECV', path, async (stream) => {
      const header = Buffer.alloc(SYNC_HEADER_BYTES)
      const failure: Buffer[] = []
      let id = ''
      let headerBytes = 0
      let left = 0
      const isDone = (): boolean => left === 0 && (id === 'DONE' || id === 'FAIL')
      await stream.forEachChunk((chunk) => {
        const holds: Promise<unknown>[] = []
        for (let at = 0; at < chunk.length && !isDone(); ) {
          if (left > 0) {
            const data = chunk.subarray(at, at + left)
            at += data.length
            left -= data.length
            const hold = id === 'DATA' ? consume(data) : void failure.push(Buffer.from(data))
            if (hold) holds.push(hold)
            continue
          }
          const taken = chunk.copy(header, headerBytes, at)
          at += taken
          headerBytes = (headerBytes + taken) % SYNC_HEADER_BYTES
          if (headerBytes > 0) continue
          id = header.toString('latin1', 0, 4)
          left = id === 'DONE' ? 0 : header.readUInt32LE(4)
          if (!['DATA', 'DONE', 'FAIL'].includes(id) || left > SYNC_DATA_BYTES)
            throw malformed(messages.fileData(), header)
        }
        return holds.length > 0 ? Promise.all(holds) : undefined
      }, isDone)
      if (!isDone()) throw lost()
      if (id === 'FAIL') throw deviceFileFailure(path, Buffer.concat(failure).toString())
    })
  }

  /** adbd deletes what was at the path first, and makes missing folders. `shownAs` is the path for errors. */
  push(
    path: string,
    { mode, modified, shownAs = path }: Pick<FileFacts, 'mode' | 'modified'> & { shownAs?: string },
    chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  ): Promise<void> {
    return this.#request('SEND', sendTarget(path, mode), async (stream) => {
      // A refusal comes at once, while adbd goes on reading and discarding.
      let isAnswered = false
      const answer = readStatus(stream, shownAs).finally(() => {
        isAnswered = true
      })
      answer.catch(() => undefined)
      for await (const chunk of chunks) {
        await stream.write(...dataFrames(chunk), Buffer.alloc(0))
        if (!isAnswered) continue
        await answer
        throw malformed(messages.noEarlyAnswer(), Buffer.from('OKAY'))
      }
      await stream.write(doneFrame(modified))
      await answer
    })
  }

  /** Sends files that are in memory in one write, and only then reads the answers, as `adb push` does with small ones. */
  async pushAll([first, ...rest]: readonly WholeFile[], onStored: (file: WholeFile) => void): Promise<void> {
    if (!first) return
    const body = ({ content, modified }: WholeFile): Buffer[] => [...dataFrames(content), doneFrame(modified)]
    const later = rest.flatMap((file) => [...requestFrames('SEND', sendTarget(file.path, file.mode)), ...body(file)])
    await this.#request('SEND', sendTarget(first.path, first.mode), async (stream) => {
      void stream.write(Buffer.concat([...body(first), ...later]))
      for (const file of [first, ...rest]) {
        await readStatus(stream, file.shownAs)
        onStored(file)
      }
    })
  }

  close(): void {
    this.#stream?.close()
    this.#stream = null
  }

  [Symbol.dispose](): void {
    this.close()
  }

  #stat(id: 'STAT' | 'LST2' | 'STA2', path: string): Promise<FileFacts | null> {
    const layout = id === 'STAT' ? LAYOUTS.v1 : LAYOUTS.v2
    return this.#request(id, path, async (stream) => {
      const bytes = await read(stream, layout.bytes)
      if (bytes.toString('latin1', 0, 4) !== id) throw malformed(messages.fileFacts(), bytes.subarray(0, 8))
      const errno = layout.errno(bytes)
      if (MISSING_ERRNOS.includes(errno)) return null
      if (errno) throw deviceFileFailure(path, ERRNO_REASONS[errno]?.() ?? messages.errorNumber({ errno }))
      return layout.facts(bytes)
    })
  }

  async #request<Result>(id: string, path: string, talk: (stream: ByteStream) => Promise<Result>): Promise<Result> {
    const frames = requestFrames(id, path)
    this.#stream ??= await this.#open()
    try {
      void this.#stream.write(...frames)
      return await talk(this.#stream)
    } catch (error) {
      this.close()
      throw error
    }
  }
}

async function read(stream: ByteStream, length: number): Promise<Buffer> {
  const bytes = await stream.read(length)
  if (!bytes) throw lost()
  return bytes
}

async function readStatus(stream: ByteStream, path: string): Promise<void> {
  const header = await read(stream, SYNC_HEADER_BYTES)
  const id = header.toString('latin1', 0, 4)
  const length = header.readUInt32LE(4)
  if (id === 'OKAY') return
  if (id !== 'FAIL' || length > SYNC_DATA_BYTES) throw malformed(messages.aStatus(), header)
  throw deviceFileFailure(path, (await read(stream, length)).toString())
}
