// Where `call` and `mcp` find the DroidDeck that is already running: a socket that only its user can open.
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { chmod, lstat, readdir, rm } from 'node:fs/promises'
import { connect, createServer, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { type Config, createPrivateFolder, DroidDeckError, type Services } from '@droiddeck/core'
import { serveCall } from './socket-call.ts'

export { callThrough, releaseThrough } from './socket-call.ts'

/** sockaddr_un holds 104 bytes on macOS and 108 on Linux. */
const MAX_SOCKET_PATH_BYTES = 100

/** `droiddeck mcp` serves on a socket of its own, so that a person who starts `droiddeck` later gets the agent's requests. */
export type ServerKind = 'serve' | 'mcp'

/** Named after the version and the config, so that a caller finds only a server that would act as it would itself. */
export function socketPath(
  version: string,
  { defaultSerial: _travelsWithTheCall, ...config }: Config,
  kind: ServerKind = 'serve',
): string {
  const settings = JSON.stringify([version, kind, Object.entries(config).sort(([a], [b]) => (a < b ? -1 : 1))])
  const name = `${createHash('sha256').update(settings).digest('hex').slice(0, 16)}.sock`
  if (process.platform === 'win32') return `\\\\.\\pipe\\droiddeck-${name}`
  const inDataDir = join(config.dataDir, 'run', name)
  const fits = Buffer.byteLength(inDataDir) <= MAX_SOCKET_PATH_BYTES
  return fits ? inDataDir : join(tmpdir(), `droiddeck-${process.getuid?.()}`, name)
}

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

/** Whether a DroidDeck runs beside this socket with another version or config. */
export async function hasOtherServer(path: string): Promise<boolean> {
  for (const name of await readdir(dirname(path)).catch(() => [])) {
    const server = await findServer(join(dirname(path), name))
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
