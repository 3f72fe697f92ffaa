// A socket between the processes of one data folder, which only their user can open.
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { connectByPipe, listenOnPipe } from './named-pipe.ts'
import { connectBySocket, listenOnSocket } from './unix-socket.ts'

/** sockaddr_un holds 104 bytes on macOS and 108 on Linux. */
const MAX_SOCKET_PATH_BYTES = 100
/** On Windows the path is that of a file which leads to a named pipe. */
const PIPE_SUFFIX = '.pipe'
const SOCKET_SUFFIX = '.sock'

export const hashOf = (text: string, length: number): string =>
  createHash('sha256').update(text).digest('hex').slice(0, length)

/** In the data folder's `run`, if that is short enough. Outside it, the name starts with what stands for that folder. */
export function privateSocketPath(dataDir: string, folder: string, name: string, platform = process.platform): string {
  const file = name + (platform === 'win32' ? PIPE_SUFFIX : SOCKET_SUFFIX)
  const inDataDir = join(dataDir, 'run', folder, file)
  if (platform === 'win32' || Buffer.byteLength(inDataDir) <= MAX_SOCKET_PATH_BYTES) return inDataDir
  // An MCP client need not pass TMPDIR on, and on macOS every terminal has it set.
  const shared = platform === 'darwin' ? '/tmp' : tmpdir()
  return join(shared, `droiddeck-${process.getuid?.()}`, `${hashOf(dataDir + folder, 8)}-${file}`)
}

/** A connection to the server on this socket, or null if there is none. */
export function connectPrivately(path: string): Promise<Socket | null> {
  return path.endsWith(PIPE_SUFFIX) ? connectByPipe(path) : connectBySocket(path)
}

/** Gives the function that stops listening, and closes every connection. */
export async function listenPrivately(path: string, serve: (socket: Socket) => void): Promise<() => Promise<void>> {
  const clients = new Set<Socket>()
  const server = createServer((socket) => {
    clients.add(socket)
    socket.on('close', () => clients.delete(socket))
  })
  const listen = path.endsWith(PIPE_SUFFIX) ? listenOnPipe : listenOnSocket
  const withdraw = await listen(server, path, serve)
  return async () => {
    await withdraw?.()
    const closed = once(server.close(), 'close')
    for (const client of clients) client.destroy()
    await closed
  }
}
