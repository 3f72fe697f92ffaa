// The local socket on Windows. Every user can list the pipes, and take a name that is free. So each start has a random
// name, and two random words by which both ends prove that they can read the pipe's file in the data folder.
import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { readFile, rm, writeFile } from 'node:fs/promises'
import { connect, type Server, type Socket } from 'node:net'
import { dirname } from 'node:path'
import { createPrivateFolder, hostFileFailure } from '@droiddeck/core'

const PREFIX = '\\\\.\\pipe\\droiddeck-'
const GREETING_MS = 5000

const randomWord = (): string => randomBytes(16).toString('hex')
/** A server that has stopped leaves no file. */
const contentOf = (file: string): Promise<string> => readFile(file, 'utf8').catch(() => '')

/** Whether the first thing that the other end says is this word. If not, it hangs up. */
async function hears(socket: Socket, word: string): Promise<boolean> {
  const timer = setTimeout(() => socket.destroy(), GREETING_MS)
  const said = await new Promise<Buffer | null>((resolve) => {
    socket.on('error', () => socket.destroy())
    socket.once('data', resolve).once('close', () => resolve(null))
  })
  clearTimeout(timer)
  const isRight = said?.length === word.length && timingSafeEqual(said, Buffer.from(word))
  if (!isRight) socket.destroy()
  return isRight
}

/**
 * A connection to the server that wrote this file, or null. A killed server leaves the file behind, and whoever takes
 * its pipe's name then hears only the client's word, which no later server accepts.
 */
export async function connectByPipe(file: string): Promise<Socket | null> {
  const [, name, clientWord, serverWord] = /^(\w+) (\w+) (\w+)\n$/.exec(await contentOf(file)) ?? []
  if (!name || !clientWord || !serverWord) return null
  const socket = connect(PREFIX + name)
  socket.write(clientWord)
  return (await hears(socket, serverWord)) ? socket : null
}

/** Gives `serve` each client that has proved itself. Gives the function that takes the file away. */
export async function listenOnPipe(
  server: Server,
  file: string,
  serve: (socket: Socket) => void,
): Promise<() => Promise<void>> {
  const [name, clientWord, serverWord] = [randomWord(), randomWord(), randomWord()]
  const content = `${name} ${clientWord} ${serverWord}\n`
  server.on('connection', async (socket) => {
    // The client speaks first, since every user may open a pipe for reading.
    if (!(await hears(socket, clientWord))) return
    serve(socket)
    socket.write(serverWord)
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
