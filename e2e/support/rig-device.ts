import { execFile } from 'node:child_process'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import type { EntryFields, LogBuffer } from '@droiddeck/android'
import {
  DEFAULT_SDK,
  fieldsOf,
  type Logd,
  type LogEntry,
  type Loggable,
  propertiesOf,
  toLogEntry,
} from '@droiddeck/simulator'
import type { DeviceLog } from './log/device-log.ts'
import { RealLog, realProgramsOf } from './log/real.ts'
import { StandInLog } from './log/stand-in.ts'

/** The rig's adb server, inside the rig's own network namespace. */
export const RIG_ADB_PORT = 5037
const FIRST_DEVICE_PORT = 6000
const SHELL_UID = 2000
/** The most that logd allows. */
const LARGEST_LOG_SIZE = 256 * 2 ** 20

let lastNumber = 0

/** Runs one of the rig's programs. Outside the rig it refuses, since adb would reach the user's own devices. */
export async function inRig(
  program: 'adb' | 'rig-device' | 'mount' | 'umount',
  args: string[],
  env: NodeJS.ProcessEnv = {},
): Promise<string> {
  if (!process.env.RIG_DIR) throw new Error('This runs only inside the rig: use npm test.')
  const options = { env: { ...process.env, ANDROID_SERIAL: undefined, ...env }, maxBuffer: 2 ** 28 }
  return (await promisify(execFile)(program, args, options)).stdout
}

export interface RigDeviceOptions {
  connect?: boolean
  /** That of the adb server which is to list it. */
  adbPort?: number
  env?: NodeJS.ProcessEnv
  /** The release of its log, and of its properties. If DROIDDECK_REAL_LOG has that release, its real programs run. */
  sdk?: number
  /** Of each log buffer, in bytes, from 64 KB. The default is so large that the log never wraps. */
  logSize?: number
}

const rootOf = (number: number): string => join(process.env.RIG_DIR ?? '', String(number))

/** A real adbd with an empty log and files of its own. The log lives on while adbd is killed or frozen. */
export class RigDevice {
  readonly number: number
  readonly #adbPort: number
  readonly #log: DeviceLog
  #port: number
  #isLogdRunning = true
  #accepted: EntryFields[] | null = null

  static async start(options: RigDeviceOptions = {}): Promise<RigDevice> {
    const { connect = true, adbPort = RIG_ADB_PORT, sdk = DEFAULT_SDK, logSize = LARGEST_LOG_SIZE } = options
    const number = ++lastNumber
    const release = { RIG_SDK: String(sdk), RIG_RELEASE: propertiesOf(sdk)['ro.build.version.release'] }
    await inRig('rig-device', ['start', String(number)], { ...release, ...options.env })
    const setup = { root: rootOf(number), sdk, size: logSize }
    const programs = realProgramsOf(sdk)
    const log = await (programs ? RealLog.start(setup, programs) : StandInLog.start(setup))
    const device = new RigDevice(number, adbPort, log)
    if (connect) await device.connect()
    return device
  }

  private constructor(number: number, adbPort: number, log: DeviceLog) {
    this.number = number
    this.#port = FIRST_DEVICE_PORT + number
    this.#adbPort = adbPort
    this.#log = log
  }

  get serial(): string {
    return `127.0.0.1:${this.#port}`
  }

  /** Where a file of the device lies on this machine. */
  path(onDevice: string): string {
    return join(rootOf(this.number), onDevice)
  }

  async connect(): Promise<void> {
    await this.#adb('connect', this.serial)
    await this.#adb('-s', this.serial, 'wait-for-device')
  }

  async fault(action: 'start' | 'kill' | 'pause' | 'resume' | 'reboot'): Promise<void> {
    if (action === 'reboot') {
      await this.fault('kill')
      await this.restartLogd()
    }
    await inRig('rig-device', [action, String(this.number)], { RIG_PORT: String(this.#port) })
  }

  /** As when Wireless debugging is turned off and on. Nobody is told of the new port. */
  async moveTo(port: number): Promise<void> {
    await this.fault('kill')
    this.#port = port
    await this.fault('start')
  }

  shell(command: string): Promise<string> {
    return this.#adb('-s', this.serial, 'shell', command)
  }

  /** The command lines of the processes that match. */
  async processes(pattern: RegExp): Promise<string[]> {
    return (await this.shell('ps -A -w -o ARGS')).split('\n').filter((line) => pattern.test(line))
  }

  /** The stand-ins' record of how they were called, each call as its arguments. */
  get calls(): string[][] {
    const path = this.path('/data/calls')
    const calls = existsSync(path) ? readFileSync(path, 'utf8').split('\0\n') : []
    return calls.filter(Boolean).map((call) => call.split('\0'))
  }

  /**
   * logd accepts these in order, with their pids, uids and stamps, and drops none. The stand-in has them on return.
   * The real logd has them once this resolves, so await it before running a logcat. This class's other calls on the
   * log keep their order unawaited. A reader of a log that wraps is outrun by a call that fills the buffer.
   */
  log(...lines: Loggable[]): Promise<void> {
    const entries = lines.map(toLogEntry)
    if (this.#isLogdRunning) this.#noteAccepted(entries)
    return this.#log.add(entries)
  }

  /**
   * One process writes these through liblog in a tight loop, during which logd gets no turn. So about 278 short lines
   * get through, which this gives, and the rest are dropped. The next flood by that pid first reports the drops.
   * The pid and uid are the first line's. The real liblog stamps lines itself, and takes the pid for the tid.
   */
  async flood(lines: readonly Loggable[]): Promise<EntryFields[]> {
    const entries = lines.map(toLogEntry)
    const accepted = entries.slice(0, await this.#log.flood(entries))
    this.#noteAccepted(accepted)
    return accepted.map((entry) => fieldsOf(entry))
  }

  /** As `flood`, but the real logd reads on meanwhile. Only `totalOf` tells how many lines it accepted. */
  logThroughLiblog(lines: readonly Loggable[]): Promise<void> {
    return this.#log.writeThroughLiblog(lines.map(toLogEntry))
  }

  /** A list that grows by each line which logd accepts from `log` and `flood` from now on. */
  recordAccepted(): readonly EntryFields[] {
    this.#accepted = []
    return this.#accepted
  }

  /** How many lines logd says that it has accepted for a buffer. This works while adbd is down. */
  async totalOf(buffer: LogBuffer): Promise<number> {
    return Number(/^Total +\d+\/(\d+)/m.exec(await this.#log.logcat(['-b', buffer, '-S'], SHELL_UID))?.[1])
  }

  /** `logcat -c` by the shell, or by an app, which clears only its own lines. This works while adbd is down. */
  async clearLog(uid = SHELL_UID): Promise<void> {
    await this.#log.logcat(['-b', 'main,system,crash,events', '-c'], uid)
  }

  /** What the main buffer holds, as text. It needs no adbd. */
  dumpLog(): Promise<string> {
    return this.#log.logcat(['-b', 'main', '-d'], SHELL_UID)
  }

  /** Until it is restarted, lines are lost and logcat fails. */
  stopLogd(): Promise<void> {
    this.#isLogdRunning = false
    return this.#log.stop()
  }

  restartLogd(): Promise<void> {
    this.#isLogdRunning = true
    return this.#log.restart()
  }

  /** The stand-in itself, for faults that a real logd cannot be made to have. Null where the real one runs. */
  get standInLogd(): Logd | null {
    return this.#log instanceof StandInLog ? this.#log.logd : null
  }

  /** Replaces one of the device's commands with a shell script. The stand-in it replaces stays as NAME.real. */
  wrapCommand(name: string, script: string): void {
    const path = this.path(`/system/bin/${name}`)
    if (existsSync(path)) writeFileSync(`${path}.real`, readFileSync(path), { mode: 0o755 })
    rmSync(path, { force: true })
    writeFileSync(path, `#!/system/bin/sh\n${script}\n`, { mode: 0o755 })
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // The test may have disconnected it already.
    await this.#adb('disconnect', this.serial).catch(() => null)
    await this.#log[Symbol.asyncDispose]()
    await inRig('rig-device', ['remove', String(this.number)], { RIG_PORT: String(this.#port) })
  }

  #noteAccepted(entries: readonly LogEntry[]): void {
    if (this.#accepted) for (const entry of entries) this.#accepted.push(fieldsOf(entry))
  }

  #adb(...args: string[]): Promise<string> {
    return inRig('adb', ['-P', String(this.#adbPort), ...args])
  }
}
