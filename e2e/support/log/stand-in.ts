// The simulator's logd and logcat, served to the `logcat` of a rig device (rig/bin/logcat).
import { once } from 'node:events'
import { chmodSync } from 'node:fs'
import { createServer, type Server, type Socket } from 'node:net'
import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { DeviceZone } from '@droiddeck/android'
import { Liblog, Logd, type LogEntry, runLogcat } from '@droiddeck/simulator'
import type { DeviceLog, LogSetup } from './device-log.ts'

const SHELL_UID = 2000
const UTC = new DeviceZone('UTC', 0)

function frame(kind: 'o' | 'x', number: number, lengths: number[], pieces: Buffer[]): Buffer {
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0)
  return Buffer.concat([
    Buffer.from(kind),
    Buffer.from(Uint32Array.from([number, length, ...lengths]).buffer),
    ...pieces,
  ])
}

export class StandInLog implements DeviceLog {
  readonly logd: Logd
  readonly #server: Server
  readonly #clients = new Set<Socket>()
  readonly #liblogs = new Map<number, Liblog>()

  static async start({ root, sdk, size }: LogSetup): Promise<StandInLog> {
    const log = new StandInLog(new Logd({ sdk }, size))
    const path = join(root, 'dev/logcat')
    await once(log.#server.listen(path), 'listening')
    chmodSync(path, 0o666)
    return log
  }

  private constructor(logd: Logd) {
    this.logd = logd
    // A logcat that is killed ends its run with an abort, which is swallowed.
    this.#server = createServer((client) => this.#serve(client).catch(() => client.destroy()))
  }

  async add(entries: readonly LogEntry[]): Promise<void> {
    for (const entry of entries) this.logd.add(entry)
  }

  async writeThroughLiblog(entries: readonly LogEntry[]): Promise<void> {
    await this.flood(entries)
  }

  async flood(entries: readonly LogEntry[]): Promise<number> {
    const pid = entries[0]?.pid ?? 0
    const liblog = this.#liblogs.get(pid) ?? new Liblog(this.logd)
    this.#liblogs.set(pid, liblog)
    const accepted = entries.filter((entry) => liblog.write(entry)).length
    liblog.drain()
    await nextTurn()
    return accepted
  }

  async logcat(args: string[], uid: number): Promise<string> {
    const output: Buffer[] = []
    const write = async (pieces: Buffer[]): Promise<void> => void output.push(...pieces)
    const { signal } = new AbortController()
    const { code, stderr } = await runLogcat(args, { logd: this.logd, uid, zone: UTC, signal, write })
    if (code !== 0) throw new Error(stderr)
    return Buffer.concat(output).toString()
  }

  async stop(): Promise<void> {
    this.logd.stop()
  }

  async restart(): Promise<void> {
    this.logd.restart()
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.logd.stop()
    for (const client of this.#clients) client.destroy()
    await once(this.#server.close(), 'close')
  }

  async #serve(client: Socket): Promise<void> {
    const killed = new AbortController()
    const { signal } = killed
    this.#clients.add(client)
    client.on('error', () => client.destroy())
    client.on('close', () => {
      this.#clients.delete(client)
      killed.abort()
    })
    // The arguments come in one small write, each ended by a NUL, and then one more NUL.
    const [request] = await once(client, 'data', { signal })
    const args = String(request).split('\0').slice(0, -2)
    const write = async (pieces: Buffer[]): Promise<void> => {
      const lengths = pieces.map(({ length }) => length)
      client.write(frame('o', pieces.length, lengths, pieces))
      await once(client, 'data', { signal })
    }
    const { code, stderr } = await runLogcat(args, { logd: this.logd, uid: SHELL_UID, zone: UTC, signal, write })
    client.end(frame('x', code, [], [Buffer.from(stderr)]))
  }
}
