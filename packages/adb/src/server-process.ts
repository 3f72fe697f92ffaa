import { readdir, readFile, readlink } from 'node:fs/promises'
import type { ServerAddress } from './address.ts'

/**
 * The process of the adb server at a local address, for ending one that no longer reads its socket. It is null where
 * /proc does not tell, as on macOS and Windows.
 */
export async function findServerProcess(address: ServerAddress): Promise<number | null> {
  const sockets =
    'path' in address
      ? [`localfilesystem:${address.path}`]
      : ['', 'localhost:', '127.0.0.1:'].map((host) => `tcp:${host}${address.port}`)
  // Another user's process cannot be read, and neither can one that has ended.
  const networkOf = (pid: string): Promise<string | null> => readlink(`/proc/${pid}/ns/net`).catch(() => null)
  const ownNetwork = await networkOf('self')
  for (const pid of await readdir('/proc').catch(() => [])) {
    if (!/^\d+$/.test(pid)) continue
    // adb/adb.cpp, launch_server
    const [program = '', flag, socket = '', ...rest] = (
      await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')
    ).split('\0')
    const isServer =
      /(^|\/)adb$/.test(program) && flag === '-L' && rest[0] === 'fork-server' && sockets.includes(socket)
    // A container's server has the same port in a network of its own.
    if (isServer && (await networkOf(pid)) === ownNetwork) return Number(pid)
  }
  return null
}
