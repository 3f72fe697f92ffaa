// For a DroidDeck that runs on the phone it drives, where Wireless debugging picks a new port at every start.
import { setMaxListeners } from 'node:events'
import { connect } from 'node:net'
import { isAdbd } from '@droiddeck/adb'
import type { Device } from '../device.ts'
import type { Transport } from '../tracking/transport.ts'

export const LOOPBACK = '127.0.0.1'
/** Well under the 1,024 open files that a process usually may have. */
const PARALLEL_PROBES = 200
/** A closed port refuses at once. One that stays silent has a firewall or a full queue before it. */
const PROBE_MS = 500

export function isLoopbackAddress(serial: string): boolean {
  return /^(127\.0\.0\.1|localhost):\d+$/.test(serial)
}

export function isLoopback({ server, listed }: Transport): boolean {
  return server.name === 'local' && isLoopbackAddress(listed.serial)
}

export function isStaleLoopback(device: Device): boolean {
  return device.transports.every((transport) => isLoopback(transport) && transport.state === 'offline')
}

function isOpen(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, LOOPBACK)
    const finish = (verdict: boolean): void => {
      clearTimeout(timer)
      socket.destroy()
      resolve(verdict)
    }
    const timer = setTimeout(finish, PROBE_MS, false)
    socket.on('error', () => finish(false))
    socket.on('connect', () => finish(socket.localPort !== port))
  })
}

/** The ports of 127.0.0.1, and of no other host, on which adbd answers. Each is given as soon as it is found. */
export async function* scanForAdbd(
  { first, last }: { first: number; last: number },
  signal: AbortSignal,
): AsyncGenerator<number> {
  const found: number[] = []
  const checks: Promise<unknown>[] = []
  const done = new AbortController()
  const either = AbortSignal.any([signal, done.signal])
  setMaxListeners(0, either)
  try {
    for (let start = first; start <= last; start += PARALLEL_PROBES) {
      signal.throwIfAborted()
      const ports = Array.from({ length: Math.min(PARALLEL_PROBES, last - start + 1) }, (_, index) => start + index)
      const verdicts = await Promise.all(ports.map(isOpen))
      // A listener that says nothing holds up its own check alone.
      for (const port of ports.filter((_, index) => verdicts[index])) {
        checks.push(isAdbd({ host: LOOPBACK, port }, either).then((isFound) => isFound && found.push(port)))
      }
      yield* found.splice(0)
    }
    await Promise.all(checks)
    signal.throwIfAborted()
    yield* found
  } finally {
    done.abort()
  }
}
