// The local socket on Linux and macOS, where the mode of its folder keeps other users out.

import { once } from 'node:events'
import { chmod, lstat, rm } from 'node:fs/promises'
import { connect, type Server, type Socket } from 'node:net'
import { dirname } from 'node:path'
import { verbatim } from '@droiddeck/messages'
import { createPrivateFolder } from '../data-folder.ts'
import { DroidDeckError } from '../error.ts'

/** In a shared temporary folder, another user could have made ours first, and would then see every call. */
async function isPrivate(path: string): Promise<boolean> {
  const folder = await lstat(dirname(path)).catch(() => null)
  return folder?.isDirectory() === true && folder.uid === process.getuid?.() && (folder.mode & 0o077) === 0
}

export async function connectBySocket(path: string): Promise<Socket | null> {
  if (!(await isPrivate(path))) return null
  const socket = connect(path)
  return once(socket, 'connect').then(
    () => socket,
    () => null,
  )
}

export async function listenOnSocket(server: Server, path: string, serve: (socket: Socket) => void): Promise<void> {
  await createPrivateFolder(dirname(path))
  if (!(await isPrivate(path))) {
    throw new DroidDeckError(
      'LISTEN_FAILED',
      verbatim(`${dirname(path)} must be yours alone (mode 0700). Remove it, and start again.`),
    )
  }
  // A DroidDeck that was killed leaves its socket behind.
  await rm(path, { force: true })
  try {
    await once(server.on('connection', serve).listen(path), 'listening')
    await chmod(path, 0o600)
  } catch (error) {
    // Another that started at the same moment has the socket.
    if (!['EADDRINUSE', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
  }
}
