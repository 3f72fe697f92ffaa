import { AdbError } from './error.ts'
import { messages } from './messages.ts'

export interface HostPort {
  host: string
  port: number
}
export type ServerAddress = HostPort | { path: string }

/** Where adbd listens after `adb tcpip`, and on most boards. */
export const ADB_TCP_PORT = 5555
const DEFAULT_SERVER_PORT = 5037

export const isPort = (number: number): boolean => number >= 1 && number <= 65535

/** Reads `host`, `host:port`, `[v6]:port` or a bare IPv6 address; null if the text is none of them. */
export function parseHostPort(text: string): { host: string; port: number | null } | null {
  const match = /^\[([\w:.%]+)\](?::(\d+))?$/.exec(text) ?? /^([\w.-]+)(?::(\d+))?$/.exec(text)
  if (!match) return /^[\da-f]*:[\da-f]*:[\w:.%]*$/i.test(text) ? { host: text, port: null } : null
  const [, host = '', digits] = match
  const port = digits ? Number(digits) : null
  return port !== null && !isPort(port) ? null : { host, port }
}

export function formatAddress(address: ServerAddress): string {
  if ('path' in address) return address.path
  return `${address.host.includes(':') ? `[${address.host}]` : address.host}:${address.port}`
}

/** The server that the `adb` command would use in this environment (adb/client/commandline.cpp). */
export function localServerAddress(env: NodeJS.ProcessEnv): ServerAddress {
  const socket = env.ADB_SERVER_SOCKET
  if (socket?.startsWith('localfilesystem:')) return { path: socket.slice('localfilesystem:'.length) }
  const host = env.ANDROID_ADB_SERVER_ADDRESS || 'localhost'
  const text = socket
    ? socket.replace(/^tcp:(\d+)$/, 'tcp:localhost:$1').replace(/^tcp:/, '')
    : `${host.includes(':') && !host.startsWith('[') ? `[${host}]` : host}:${env.ANDROID_ADB_SERVER_PORT || DEFAULT_SERVER_PORT}`
  const parsed = parseHostPort(text)
  if (!parsed?.port) {
    const wording = socket
      ? messages.badSocketVariable({ value: socket })
      : messages.badAddressVariables({ value: text })
    throw new AdbError('ARGS_INVALID', wording)
  }
  // The server listens on IPv4 first, while "localhost" may resolve to ::1.
  return { host: parsed.host === 'localhost' ? '127.0.0.1' : parsed.host, port: parsed.port }
}
