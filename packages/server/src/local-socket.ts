// Where `call` and `mcp` find the DroidDeck that is already running: a socket that only its user can open.
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { chmod, lstat, readdir, rm } from 'node:fs/promises'
import { connect, createServer, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, posix } from 'node:path'
import { type Config, createPrivateFolder, DroidDeckError, type Services } from '@droiddeck/core'
import { serveCall } from './socket-call.ts'

export { callThrough, releaseThrough } from './socket-call.ts'

/** sockaddr_un holds 104 bytes on macOS and 108 on Linux. */
const MAX_SOCKET_PATH_BYTES = 100

/** `droiddeck mcp` serves on a socket of its own, so that a person who starts `droiddeck` later gets the agent's requests. */
export type ServerKind = 'serve' | 'mcp'

const PIPES = '\\\\.\\pipe\\'
/** A socket's name ends in so many characters that stand for the version and the config. */
const SETTINGS_CHARS = 16
const SUFFIX = '.sock'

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
  const name = hashOf(settings, SETTINGS_CHARS) + SUFFIX
  const fullName = `${hashOf(config.dataDir, 8)}-${name}`
  if (platform === 'win32') return `${PIPES}droiddeck-${fullName}`
  const inDataDir = posix.join(config.dataDir, 'run', name)
  if (Buffer.byteLength(inDataDir) <= MAX_SOCKET_PATH_BYTES) return inDataDir
  // An MCP client need not pass TMPDIR on, and on macOS every terminal has it set.
  return posix.join(platform === 'darwin' ? '/tmp' : tmpdir(), `droiddeck-${process.getuid?.()}`, fullName)
}

/** Of the names beside a socket, the paths of those that serve its data folder. On Windows, the rest are other programs' pipes. */
export function siblingSockets(path: string, names: readonly string[]): string[] {
  const start = path.slice(0, -(SETTINGS_CHARS + SUFFIX.length))
  return names.map((name) => folderOf(path) + name).filter((other) => other.startsWith(start))
}

const folderOf = (path: string): string => (path.startsWith(PIPES) ? PIPES : `${posix.dirname(path)}/`)

/** In a shared temporary folder, another user could have made ours first, and would then see every call. */
async function isPrivate(path: string): Promise<boolean> {
  if (process.platform === 'win32') return true
  const folder = await lstat(dirname(path)).catch(() => null)
  return folder?.isDirectory() === true && folder.uid === process.getuid?.() && (folder.mode & 0o077) === 0
}

/** A connection to the server on this socket, or null if there is none. */
export async function findServer(path: string): Promise<Socket | null> {
  if (!(await isPrivate(path))) return null
  const socket = connect(path)
  return once(socket, 'connect').then(
    () => socket,
    () => null,
  )
}

/** Whether a DroidDeck serves this socket's data folder with another version or config. */
export async function hasOtherServer(path: string): Promise<boolean> {
  for (const sibling of siblingSockets(path, await readdir(folderOf(path)).catch(() => []))) {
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
    serveCall(socket, services)
  })
  if (process.platform !== 'win32') {
    await createPrivateFolder(dirname(path))
    if (!(await isPrivate(path))) {
      throw new DroidDeckError(
        'LISTEN_FAILED',
        `${dirname(path)} must be yours alone (mode 0700). Remove it, and start again.`,
      )
    }
    // A DroidDeck that was killed leaves its socket behind.
    await rm(path, { force: true })
  }
  try {
    await once(server.listen(path), 'listening')
    if (process.platform !== 'win32') await chmod(path, 0o600)
  } catch (error) {
    // Another that started at the same moment has the socket.
    if (!['EADDRINUSE', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
  }
  return async () => {
    const closed = once(server.close(), 'close')
    for (const client of clients) client.destroy()
    await closed
  }
}
