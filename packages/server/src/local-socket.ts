// Where `call` and `mcp` find the DroidDeck that is already running: a socket that only its user can open.
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { readdir } from 'node:fs/promises'
import { createServer, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join, parse } from 'node:path'
import type { Config, Services } from '@droiddeck/core'
import { connectByPipe, listenOnPipe } from './named-pipe.ts'
import { serveCall } from './socket-call.ts'
import { connectBySocket, listenOnSocket } from './unix-socket.ts'

export { callThrough, releaseThrough } from './socket-call.ts'

/** sockaddr_un holds 104 bytes on macOS and 108 on Linux. */
const MAX_SOCKET_PATH_BYTES = 100

/** `droiddeck mcp` serves on a socket of its own, which leaves the usual one to a `droiddeck` that a person starts later. */
export type ServerKind = 'serve' | 'mcp'

/** A socket's name ends in so many characters that stand for the version and the config. */
const SETTINGS_CHARS = 16
/** On Windows the path is that of a file which leads to a named pipe. */
const PIPE_SUFFIX = '.pipe'
const SOCKET_SUFFIX = '.sock'

const hashOf = (text: string, length: number): string =>
  createHash('sha256').update(text).digest('hex').slice(0, length)

/**
 * Named after the version and the config, so that a caller finds only a server that would act as it would itself.
 * Outside the data folder, the name starts with what stands for that folder.
 */
export function socketPath(
  version: string,
  { defaultSerial: _travelsWithTheCall, ...config }: Config,
  kind: ServerKind = 'serve',
  platform = process.platform,
): string {
  const settings = JSON.stringify([version, kind, Object.entries(config).sort(([a], [b]) => (a < b ? -1 : 1))])
  const name = hashOf(settings, SETTINGS_CHARS) + (platform === 'win32' ? PIPE_SUFFIX : SOCKET_SUFFIX)
  const inDataDir = join(config.dataDir, 'run', name)
  if (platform === 'win32' || Buffer.byteLength(inDataDir) <= MAX_SOCKET_PATH_BYTES) return inDataDir
  // An MCP client need not pass TMPDIR on, and on macOS every terminal has it set.
  const shared = platform === 'darwin' ? '/tmp' : tmpdir()
  return join(shared, `droiddeck-${process.getuid?.()}`, `${hashOf(config.dataDir, 8)}-${name}`)
}

/** Of the names beside a socket, the paths of those that serve its data folder. */
export function siblingSockets(path: string, names: readonly string[]): string[] {
  const start = parse(path).name.slice(0, -SETTINGS_CHARS)
  return names.filter((name) => name.startsWith(start)).map((name) => join(dirname(path), name))
}

/** A connection to the server on this socket, or null if there is none. */
export function findServer(path: string): Promise<Socket | null> {
  return path.endsWith(PIPE_SUFFIX) ? connectByPipe(path) : connectBySocket(path)
}

/** Whether a DroidDeck serves this socket's data folder with another version or config. */
export async function hasOtherServer(path: string): Promise<boolean> {
  for (const sibling of siblingSockets(path, await readdir(dirname(path)).catch(() => []))) {
    const server = await findServer(sibling)
    server?.destroy()
    if (server) return true
  }
  return false
}

/** Serves calls on the socket, unless another DroidDeck does already. Gives the function that stops it. */
export async function serveLocalSocket(path: string, services: Services): Promise<() => Promise<void>> {
  const running = await findServer(path)
  running?.destroy()
  if (running) return async () => undefined

  const clients = new Set<Socket>()
  const server = createServer((socket) => {
    clients.add(socket)
    socket.on('close', () => clients.delete(socket))
  })
  const listen = path.endsWith(PIPE_SUFFIX) ? listenOnPipe : listenOnSocket
  const withdraw = await listen(server, path, (socket) => serveCall(socket, services))
  return async () => {
    await withdraw?.()
    const closed = once(server.close(), 'close')
    for (const client of clients) client.destroy()
    await closed
  }
}
