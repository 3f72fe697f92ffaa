// How `droiddeck call` joins the DroidDeck that is already running: one request over a socket that only its user can open.
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { chmod, lstat, readdir, rm } from 'node:fs/promises'
import { createServer, request as httpRequest, type IncomingMessage } from 'node:http'
import { connect, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { json } from 'node:stream/consumers'
import {
  type Caller,
  type Config,
  createPrivateFolder,
  DroidDeckError,
  type ErrorCode,
  type Progress,
  type Services,
  type ToolRequest,
  toDroidDeckError,
  tools,
} from '@droiddeck/core'

/** sockaddr_un holds 104 bytes on macOS and 108 on Linux. */
const MAX_SOCKET_PATH_BYTES = 100

interface Envelope {
  request: ToolRequest
  caller: Caller
}
/** One to a line: any progress, and then the end. */
type Answer = { progress: Progress } | { result: unknown } | { error: { code: ErrorCode; message: string } }

/** readline also breaks lines at U+2028 and U+2029, which JSON leaves as they are. */
function lineOf(answer: Answer): string {
  return `${JSON.stringify(answer).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`
}

/** Named after the version and the config, so that a caller finds only a server that would act as it would itself. */
export function socketPath(version: string, { defaultSerial: _travelsWithTheCall, ...config }: Config): string {
  const settings = JSON.stringify([version, Object.entries(config).sort(([a], [b]) => (a < b ? -1 : 1))])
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

/** Makes one call through a server. If that fails, the call is not made again elsewhere: it may have run. */
export async function callThrough(
  socket: Socket,
  envelope: Envelope,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<unknown> {
  let cause: unknown
  try {
    const outgoing = httpRequest({ method: 'POST', createConnection: () => socket, signal })
    // Later errors show as the answer's end.
    outgoing.on('error', () => undefined).end(JSON.stringify(envelope))
    const [response] = (await once(outgoing, 'response')) as [IncomingMessage]
    for await (const line of createInterface(response)) {
      const answer = JSON.parse(line) as Answer
      if ('error' in answer) throw new DroidDeckError(answer.error.code, answer.error.message)
      if (!('progress' in answer)) return answer.result
      onProgress(answer.progress)
    }
  } catch (error) {
    if (error instanceof DroidDeckError) throw error
    cause = error
  }
  signal.throwIfAborted()
  throw new DroidDeckError('SERVER_LOST', 'The running DroidDeck ended during the call, which may have run.', { cause })
}

/** Serves calls on the socket, unless another DroidDeck does already. Gives the function that stops it. */
export async function serveLocalSocket(path: string, services: Services): Promise<() => Promise<void>> {
  const running = await findServer(path)
  running?.destroy()
  if (running) return async () => undefined

  const server = createServer(async (incoming, response) => {
    const gone = new AbortController()
    response.on('close', () => gone.abort())
    let answer: Answer
    try {
      const { request, caller } = (await json(incoming)) as Envelope
      const onProgress = (progress: Progress): void => void response.write(lineOf({ progress }))
      answer = { result: await tools.call(request, { services, caller, onProgress }, gone.signal) }
    } catch (error) {
      const { code, message } = toDroidDeckError(error)
      answer = { error: { code, message } }
    }
    response.end(lineOf(answer))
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
  await once(server.listen(path), 'listening')
  if (process.platform !== 'win32') await chmod(path, 0o600)
  return async () => {
    const closed = once(server.close(), 'close')
    server.closeAllConnections()
    await closed
  }
}
