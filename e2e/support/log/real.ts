// Android's own logd, logcat and liblog on a rig device, from the folder in DROIDDECK_REAL_LOG. It needs root.
import { type ChildProcessByStdio, execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, cpSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import type { Readable, Writable } from 'node:stream'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { API, V4_HEADER } from '@droiddeck/android'
import { fieldsOf, type LogEntry, toLogEntry } from '@droiddeck/simulator'
import { entry } from '../entries.ts'
import type { DeviceLog, LogSetup } from './device-log.ts'

const RUNNER = fileURLToPath(new URL('../../rig/real-log', import.meta.url))
/** Where logd has a root of its own, within the device's. */
const HOME = '/logd'
/** sizeof(android_log_header_t): the buffer, the tid and the stamp. */
const DATAGRAM_HEADER_BYTES = 11
const DROP_EVENT_BYTES = DATAGRAM_HEADER_BYTES + 9

/** The folder with this release's real programs, or null if the stand-in is to run. */
export function realProgramsOf(sdk: number): string | null {
  const folder = process.env.DROIDDECK_REAL_LOG
  if (!folder) return null
  if (!existsSync(folder)) throw new Error(`DROIDDECK_REAL_LOG names ${folder}, which does not exist.`)
  return existsSync(join(folder, String(sdk))) ? join(folder, String(sdk)) : null
}

const datagramSize = ({ bytes }: LogEntry): number => DATAGRAM_HEADER_BYTES + bytes.length - V4_HEADER

function writerInput(entries: readonly LogEntry[]): Buffer {
  const lines = entries.map((one) => {
    const { level, tag, message } = fieldsOf(one)
    if (message.includes('\n')) throw new Error('log-writer takes messages of one line.')
    return `${one.buffer}\t${level}\t${tag}\t${message}\n`
  })
  const writer = Uint32Array.of(entries[0]?.pid ?? 0, entries[0]?.uid ?? 0)
  return Buffer.concat([Buffer.from(writer.buffer), Buffer.from(lines.join(''))])
}

export class RealLog implements DeviceLog {
  readonly #setup: LogSetup
  readonly #runner: ChildProcessByStdio<Writable, Readable, null>
  readonly #answers: AsyncIterator<string>
  #turn: Promise<unknown> = Promise.resolve()
  /** The pids whose liblog has drops to report. */
  readonly #owingReport = new Set<number>()
  #previous = { stamp: 0, repeats: 0 }

  static async start(setup: LogSetup, programs: string): Promise<RealLog> {
    const home = join(setup.root, HOME)
    cpSync(programs, join(home, 'bin'), { recursive: true, dereference: true })
    for (const folder of ['data', 'dev/socket']) mkdirSync(join(home, folder), { recursive: true })
    chmodSync(join(home, 'dev/socket'), 0o777)
    writeFileSync(join(home, 'data/props'), `logd.size=${setup.size}\n`)
    writeFileSync(join(home, 'data/kmsg'), '')
    chmodSync(join(home, 'data/kmsg'), 0o666)
    const logcat = `#!/system/bin/sh\nrecord logcat "$@"\nexec -a logcat ${HOME}/bin/logcat "$@"\n`
    writeFileSync(join(setup.root, 'system/bin/logcat'), logcat)
    mkdirSync(join(setup.root, 'system/etc'))
    writeFileSync(join(setup.root, 'system/etc/event-log-tags'), '1004 chatty (dropped|3)\n1006 liblog (dropped|1)\n')
    const log = new RealLog(setup)
    await log.restart()
    return log
  }

  private constructor(setup: LogSetup) {
    this.#setup = setup
    this.#runner = spawn(RUNNER, [join(setup.root, HOME)], { stdio: ['pipe', 'pipe', 'inherit'] })
    this.#answers = createInterface(this.#runner.stdout)[Symbol.asyncIterator]()
  }

  add(entries: readonly LogEntry[]): Promise<void> {
    return this.#inTurn(() => this.#add(entries))
  }

  async writeThroughLiblog(entries: readonly LogEntry[]): Promise<void> {
    await this.#inTurn(() => this.#ask('l', writerInput(entries)))
  }

  flood(entries: readonly LogEntry[]): Promise<number> {
    return this.#inTurn(async () => {
      const pid = entries[0]?.pid ?? 0
      let bytes = Number(await this.#ask('f', writerInput(entries)))
      if (this.#owingReport.delete(pid)) bytes -= DROP_EVENT_BYTES
      let accepted = 0
      for (const one of entries) {
        bytes -= datagramSize(one)
        if (bytes >= 0) accepted++
      }
      if (accepted < entries.length) this.#owingReport.add(pid)
      return accepted
    })
  }

  logcat(args: string[], uid: number): Promise<string> {
    return this.#inTurn(() => this.#logcat(args, uid))
  }

  stop(): Promise<void> {
    return this.#inTurn(() => this.#stop())
  }

  restart(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#stop()
      await this.#ask('s')
      // A device has logged long before adb can reach it. On a logd that never has, every reader gets ahead of the log.
      await this.#add(Array.from({ length: 16 }, (_, number) => toLogEntry(entry(`${number}`, { buffer: 'stats' }))))
      await this.#logcat(['-b', 'stats', '-c'], 0)
      symlinkSync(`${HOME}/dev/socket`, join(this.#setup.root, 'dev/socket'))
    })
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#turn
    this.#runner.stdin.end()
    if (this.#runner.exitCode === null) await once(this.#runner, 'exit')
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#turn.then(work)
    // The one who asked hears of a failure. The next in turn need not.
    this.#turn = result.catch(() => null)
    return result
  }

  async #ask(letter: string, body: Buffer = Buffer.alloc(0)): Promise<string> {
    this.#runner.stdin.write(
      Buffer.concat([Buffer.from(letter), Buffer.from(Uint32Array.of(body.length).buffer), body]),
    )
    const { done, value } = await this.#answers.next()
    if (done) throw new Error("The real logd's runner has ended.")
    return value
  }

  async #stop(): Promise<void> {
    rmSync(join(this.#setup.root, 'dev/socket'), { force: true })
    await this.#ask('k')
  }

  async #logcat(args: string[], uid: number): Promise<string> {
    const inHome = [`--userspec=${uid}:${uid}`, join(this.#setup.root, HOME), '/bin/logcat']
    return (await promisify(execFile)('chroot', [...inHome, ...args], { maxBuffer: 2 ** 28 })).stdout
  }

  async #add(entries: readonly LogEntry[]): Promise<void> {
    const parts = entries.flatMap((one) => {
      const head = Buffer.alloc(10 + DATAGRAM_HEADER_BYTES)
      head.writeUInt32LE(one.pid, 0)
      head.writeUInt32LE(one.uid, 4)
      head.writeUInt16LE(datagramSize(one), 8)
      head.writeUInt8(one.buffer, 10)
      head.writeUInt16LE(one.tid % 2 ** 16, 11)
      head.writeUInt32LE(one.bytes.readUInt32LE(12), 13)
      head.writeUInt32LE(one.bytes.readUInt32LE(16) + this.#tieBreak(one), 17)
      return [head, one.bytes.subarray(V4_HEADER)]
    })
    await this.#ask('w', Buffer.concat(parts))
  }

  /** In nanoseconds. Android 11's readers know their place by its stamp, and a phone never gives two lines the same. */
  #tieBreak({ stamp }: LogEntry): number {
    if (this.#setup.sdk >= API.android12) return 0
    this.#previous = { stamp, repeats: stamp === this.#previous.stamp ? this.#previous.repeats + 1 : 0 }
    return 2 * this.#previous.repeats
  }
}
