// Where the writer of a log's term listens. The name says which log, which term and which release, so that finding a
// writer needs no protocol. A writer listens before it claims its term, so a term without a socket has no living writer.
import { randomBytes } from 'node:crypto'
import { readdir, rm } from 'node:fs/promises'
import type { Socket } from 'node:net'
import { basename, dirname, join } from 'node:path'
import { serialize } from 'node:v8'
import { unlessAborted } from '../../../kernel/async/task.ts'
import { connectPrivately, hashOf, privateSocketPath } from '../../../kernel/local-socket/private-socket.ts'

export const HEARTBEAT_MS = 1000
/** Beats are counted instead of time, so that a process that itself stood still blames nobody. */
const SILENT_BEATS = 3
const TERM_DIGITS = 6

export interface FoundWriter {
  /** It is closed when the writer falls silent, as a suspended one does. Nothing has been read from it yet. */
  socket: Socket
  isSameRelease: boolean
}

function closeWhenSilent(socket: Socket): void {
  let bytesRead = socket.bytesRead
  let silentBeats = 0
  const timer = setInterval(() => {
    silentBeats = socket.bytesRead === bytesRead ? silentBeats + 1 : 0
    bytesRead = socket.bytesRead
    if (silentBeats >= SILENT_BEATS) socket.destroy()
  }, HEARTBEAT_MS)
  socket.on('error', () => socket.destroy()).once('close', () => clearInterval(timer))
}

/** Waits for the writer's first bytes, and leaves them unread. It gives false if the socket closes first. */
export async function isHeard(socket: Socket, signal: AbortSignal): Promise<boolean> {
  const heard = new Promise<void>((resolve) => socket.once('readable', resolve).once('close', resolve))
  await unlessAborted(heard, signal)
  if (socket.readableLength === 0) socket.destroy()
  return !socket.destroyed
}

export class WriterSockets {
  readonly #dataDir: string
  readonly #release: string

  constructor(dataDir: string, version: string) {
    this.#dataDir = dataDir
    // Two Nodes understand each other if they write the same header before a value.
    this.#release = hashOf(`${version} ${serialize(null).toString('hex')}`, 4)
  }

  /** For one who is about to claim this term. */
  newPath(key: string, term: number): string {
    return this.#pathOf(key, term, this.#release + randomBytes(2).toString('hex'))
  }

  /** All who listen for this term: its writer if that lives, and for a moment any who were too late to claim it. */
  async *connect(key: string, term: number): AsyncGenerator<FoundWriter> {
    for (const found of await this.#list(key)) {
      const socket = found.term === term ? await connectPrivately(found.path) : null
      if (!socket) continue
      closeWhenSilent(socket)
      yield { socket, isSameRelease: found.release === this.#release }
    }
  }

  /** A writer that was killed leaves its socket behind. */
  async removeBefore(key: string, term: number): Promise<void> {
    const stale = (await this.#list(key)).filter((found) => found.term < term)
    // One that cannot be removed leads nowhere.
    await Promise.allSettled(stale.map(({ path }) => rm(path)))
  }

  /** Every name has one length, so that all of them fall into one folder. */
  #pathOf(key: string, term: number, ending: string): string {
    const name = `${hashOf(key, 8)}-${term.toString(36).padStart(TERM_DIGITS, '0')}-${ending}`
    return privateSocketPath(this.#dataDir, 'logs', name)
  }

  async #list(key: string): Promise<{ path: string; term: number; release: string }[]> {
    const example = this.newPath(key, 0)
    const start = basename(example).replace(/\w+-\w+\.\w+$/, '')
    const names = await readdir(dirname(example)).catch(() => [])
    return names
      .filter((name) => name.startsWith(start))
      .map((name) => {
        const [term = '', ending = ''] = name.slice(start.length).split('-')
        return { path: join(dirname(example), name), term: Number.parseInt(term, 36), release: ending.slice(0, 4) }
      })
  }
}
