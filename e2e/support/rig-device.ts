import { execFile } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { type EntryFields, encodeEntry } from '@droiddeck/android'

/** The rig's adb server, inside the rig's own network namespace. */
export const RIG_ADB_PORT = 5037
const FIRST_DEVICE_PORT = 6000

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

/** A real adbd with an empty log and files of its own. */
export class RigDevice {
  readonly number = ++lastNumber
  #port = FIRST_DEVICE_PORT + this.number
  readonly logFile = this.path('/data/log/entries')
  #adbPort = RIG_ADB_PORT

  static async start({
    connect = true,
    env = {},
    adbPort = RIG_ADB_PORT,
  }: {
    connect?: boolean
    /** That of the adb server which is to list it. */
    adbPort?: number
    env?: NodeJS.ProcessEnv
  } = {}): Promise<RigDevice> {
    const device = new RigDevice()
    device.#adbPort = adbPort
    await inRig('rig-device', ['start', String(device.number)], env)
    if (connect) await device.connect()
    return device
  }

  get serial(): string {
    return `127.0.0.1:${this.#port}`
  }

  /** Where a file of the device lies on this machine. */
  path(onDevice: string): string {
    return join(process.env.RIG_DIR ?? '', String(this.number), onDevice)
  }

  async connect(): Promise<void> {
    await this.#adb('connect', this.serial)
    await this.#adb('-s', this.serial, 'wait-for-device')
  }

  async fault(action: 'start' | 'kill' | 'pause' | 'resume' | 'reboot'): Promise<void> {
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

  log(...entries: EntryFields[]): void {
    appendFileSync(this.logFile, Buffer.concat(entries.map(encodeEntry)))
  }

  /** As when logd's buffer has wrapped. */
  forgetLog(): void {
    writeFileSync(this.logFile, '')
  }

  /** From the next logcat on, the log holds only its last bytes, as logd's does. */
  wrapLogAt(bytes: number): void {
    writeFileSync(this.path('/data/log/size'), String(bytes))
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
    await inRig('rig-device', ['remove', String(this.number)], { RIG_PORT: String(this.#port) })
  }

  #adb(...args: string[]): Promise<string> {
    return inRig('adb', ['-P', String(this.#adbPort), ...args])
  }
}
