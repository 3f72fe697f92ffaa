// The local socket on Windows. Every user can list the pipes, and take a name that is free. So each start has a random
// name, and two secrets by which both ends prove that they can read the pipe's file in the data folder.
import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { readFile, rm, writeFile } from 'node:fs/promises'
import { connect, type Server, type Socket } from 'node:net'
import { dirname } from 'node:path'
import { createPrivateFolder } from '../data-folder.ts'
import { hostFileFailure } from '../error.ts'

const PREFIX = '\\\\.\\pipe\\droiddeck-'
const GREETING_MS = 5000

const randomHex = (): string => randomBytes(16).toString('hex')
/** A server that has stopped leaves no file. */
const contentOf = (file: string): Promise<string> => readFile(file, 'utf8').catch(() => '')

/** Whether the other end sends this secret first. If it does not, the socket is closed. */
async function receivesSecret(socket: Socket, secret: string): Promise<boolean> {
  const timer = setTimeout(() => socket.destroy(), GREETING_MS)
  const received = await new Promise<Buffer | null>((resolve) => {
    socket.on('error', () => socket.destroy())
    socket.once('data', resolve).once('close', () => resolve(null))
  })
  clearTimeout(timer)
  const isRight = received?.length === secret.length && timingSafeEqual(received, Buffer.from(secret))
  if (!isRight) socket.destroy()
  return isRight
}

/**
 * A connection to the server that wrote this file, or null. A killed server leaves the file behind, and whoever takes
 * its pipe's name then gets only the client's secret, which no later server accepts.
 */
export async function connectByPipe(file: string): Promise<Socket | null> {
  const [, name, clientSecret, serverSecret] = /^(\w+) (\w+) (\w+)\n$/.exec(await contentOf(file)) ?? []
  if (!name || !clientSecret || !serverSecret) return null
  const socket = connect(PREFIX + name)
  socket.write(clientSecret)
  return (await receivesSecret(socket, serverSecret)) ? socket : null
}

/** Gives `serve` each client that has proved itself. Gives the function that takes the file away. */
export async function listenOnPipe(
  server: Server,
  file: string,
  serve: (socket: Socket) => void,
): Promise<() => Promise<void>> {
  const name = randomHex()
  const clientSecret = randomHex()
  const serverSecret = randomHex()
  const content = `${name} ${clientSecret} ${serverSecret}\n`
  server.on('connection', async (socket) => {
    // The client speaks first, since every user may open a pipe for reading.
    if (!(await receivesSecret(socket, clientSecret))) return
    serve(socket)
    socket.write(serverSecret)
  })
  await createPrivateFolder(dirname(file))
  await once(server.listen(PREFIX + name), 'listening')
  await writeFile(file, content, { mode: 0o600 }).catch((cause: unknown) => {
    server.close()
    throw hostFileFailure(file, cause)
  })
  return async () => {
    // Another that started at the same moment may have written last. A file that cannot be removed leads nowhere.
    if ((await contentOf(file)) === content) await rm(file).catch(() => undefined)
  }
}
