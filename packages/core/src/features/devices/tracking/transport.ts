import { setTimeout as sleep } from 'node:timers/promises'
import {
  type ByteStream,
  isTimeout,
  type ListedTransport,
  parseHostPort,
  quoteCommand,
  type Shell,
  type ShellRequest,
  type Sync,
  type TransportSelector,
  withDeadline,
} from '@droiddeck/adb'
import {
  API,
  commands,
  DeviceZone,
  formatBytes,
  isBefore,
  parseClock,
  parseProperties,
  type ShellLine,
} from '@droiddeck/android'
import type { Message } from '@droiddeck/messages'
import { Changes } from '../../../kernel/async/changes.ts'
import { Task } from '../../../kernel/async/task.ts'
import { DroidDeckError, toDroidDeckError } from '../../../kernel/error.ts'
import { messages } from '../messages.ts'
import type { ServerLink } from './server-link.ts'

// A device that falls silent is shown as unresponsive after two intervals and one timeout at the most: 13 s.
const HEARTBEAT_INTERVAL_MS = 3000
const HEARTBEAT_TIMEOUT_MS = 7000
const CLOCK_SYNC_INTERVAL_MS = 30_000
const MAX_OUTPUT_BYTES = 16 * 1024 * 1024

/** What a device reported about itself when it came online. */
export interface DeviceFacts {
  properties: ReadonlyMap<string, string>
  sdk: number | null
  bootId: string | null
  /** adbd's. */
  features: readonly string[]
  zone: DeviceZone
}

export type Command = readonly string[] | ShellLine

export interface CommandOutput<Stdout = string> {
  stdout: Stdout
  stderr: string
  exitCode: number
}

/** One serial on one adb server, for as long as the server lists it. */
export class Transport {
  readonly server: ServerLink
  listed: ListedTransport
  /** Whether the server lists this serial more than once, as it does for boards that share one. */
  sharesSerial = false
  facts: DeviceFacts | null = null
  /** The device's clock less this machine's. */
  clockOffsetMs = 0
  /** How far that may be off. */
  clockErrorMs = 0
  /** Whenever the clock has been read. */
  readonly clockChanges = new Changes()
  /** Why the device counts as unresponsive, when it answered with an error and not with silence. */
  problem: Message | null = null
  #health: 'connecting' | 'device' | 'unresponsive' | 'unsupported' = 'connecting'
  #heardAt = 0
  #clock = { syncedAt: 0, offsetMinutes: 0 }
  /** The offset from UTC with which `facts` were read. */
  #probedOffsetMinutes = 0
  #watcher: Task | null = null
  readonly #onChange: () => void

  constructor(server: ServerLink, listed: ListedTransport, onChange: () => void) {
    this.server = server
    this.listed = listed
    this.#onChange = onChange
  }

  /** adb's word for the state, except that `device` is only given to one that answers and is supported. */
  get state(): string {
    return this.listed.state === 'device' ? this.#health : this.listed.state
  }

  /** adb lists it as up, and it has yet to answer or fail to. */
  get isProbing(): boolean {
    return this.listed.state === 'device' && this.#health === 'connecting'
  }

  get isNetwork(): boolean {
    const { serial } = this.listed
    return Boolean(parseHostPort(serial)?.port) || /\._tcp\.?$/.test(serial)
  }

  /** Its server, serial and USB port. Unlike the transport id, these stay the same across a replug or a reconnect. */
  get endpoint(): string {
    return [this.server.name, this.listed.serial, this.listed.usbPath].join('\n')
  }

  answersTo(name: string): boolean {
    const { listed, server } = this
    const serials = [listed.serial, `${listed.serial}#${listed.transportId}`]
    return serials.some((serial) => [serial, `${serial}@${server.name}`, `${serial}@${server.address}`].includes(name))
  }

  update(listed: ListedTransport): void {
    this.listed = listed
    if (listed.state !== 'device') void this.close()
    else this.#watcher ??= new Task((signal) => this.#watch(signal))
  }

  async close(): Promise<void> {
    const watcher = this.#watcher
    this.#watcher = null
    this.#health = 'connecting'
    this.facts = null
    await watcher?.stop()
  }

  /** Output on any stream shows that the device is alive, and saves a heartbeat. */
  heard(): void {
    this.#heardAt = performance.now()
  }

  openService(service: string, signal: AbortSignal): Promise<ByteStream> {
    return this.server.client.openService(this.selector, service, signal)
  }

  openShell(request: ShellRequest, signal: AbortSignal): Promise<Shell> {
    return this.server.client.openShell(this.selector, request, signal)
  }

  sync(signal: AbortSignal): Sync {
    return this.server.client.sync(this.selector, this.facts?.features ?? [], signal)
  }

  /** Has the server set the link up anew. */
  reset(signal: AbortSignal): Promise<void> {
    return this.server.client.reconnect(this.selector, signal)
  }

  async run(command: Command, signal: AbortSignal): Promise<CommandOutput> {
    const output = await this.runForBytes(command, MAX_OUTPUT_BYTES, signal)
    return { ...output, stdout: output.stdout.toString() }
  }

  async runForBytes(command: Command, maxBytes: number, signal: AbortSignal): Promise<CommandOutput<Buffer>> {
    const { line, isOnPty, stdin }: ShellLine = 'line' in command ? command : { line: quoteCommand(command) }
    const shell = await this.openShell({ command: line, isOnPty }, signal)
    if (stdin !== undefined) await shell.write(Buffer.from(stdin)).then(() => shell.closeStdin())
    const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] }
    let total = 0
    const exitCode = await shell.drain((stream, data) => {
      total += data.length
      if (total > maxBytes)
        throw new DroidDeckError(
          'LIMIT_EXCEEDED',
          messages.tooMuchOutput({ program: line.split(' ')[0] ?? '', limit: formatBytes(maxBytes) }),
        )
      output[stream].push(Buffer.from(data))
    })
    this.heard()
    return {
      stdout: Buffer.concat(output.stdout),
      stderr: Buffer.concat(output.stderr).toString(),
      exitCode,
    }
  }

  async readBootId(signal: AbortSignal): Promise<string | null> {
    const { stdout, exitCode } = await this.run(commands.bootId, signal)
    return (exitCode === 0 && stdout.trim()) || null
  }

  async syncClock(signal: AbortSignal): Promise<void> {
    const sentAt = Date.now()
    const clock = parseClock((await this.run(commands.clock, signal)).stdout)
    const roundTrip = Date.now() - sentAt
    const isFirst = this.#clock.syncedAt === 0
    this.#clock = { syncedAt: performance.now(), offsetMinutes: clock?.offsetMinutes ?? 0 }
    // A slow answer says little about when the clock was read.
    if (!clock || (roundTrip >= 1000 && !isFirst)) return
    this.clockOffsetMs = clock.time - (sentAt + roundTrip / 2)
    this.clockErrorMs = roundTrip / 2 + clock.errorMs
    this.clockChanges.notify()
  }

  get selector(): TransportSelector {
    const { serial, transportId } = this.listed
    const needsId = this.sharesSerial || serial === '(no serial number)'
    return needsId && transportId !== null ? { transportId } : { serial }
  }

  async #watch(signal: AbortSignal): Promise<void> {
    while (this.#health !== 'unsupported') {
      const healthBefore = this.#health
      const factsBefore = this.facts
      const startedAt = performance.now()
      try {
        const deadline = { milliseconds: HEARTBEAT_TIMEOUT_MS, signals: [signal] }
        const facts = await withDeadline(deadline, (limited) => this.#heartbeat(limited))
        signal.throwIfAborted()
        this.facts = facts
        this.#health = facts ? 'device' : 'unsupported'
        this.problem = null
      } catch (error) {
        signal.throwIfAborted()
        const isOnlyBusy = this.facts && this.#heardAt > startedAt + HEARTBEAT_TIMEOUT_MS / 2
        if (!isOnlyBusy) this.#health = 'unresponsive'
        this.problem = isTimeout(error) ? null : toDroidDeckError(error).wording
      }
      if (this.#health !== healthBefore || this.facts !== factsBefore) this.#onChange()
      await sleep(this.#health === 'device' ? HEARTBEAT_INTERVAL_MS : 500, null, { signal })
    }
  }

  async #heartbeat(signal: AbortSignal): Promise<DeviceFacts | null> {
    const { facts } = this
    if (!facts) return this.#probe(signal)
    const { syncedAt } = this.#clock
    const isQuiet = this.#health !== 'device' || performance.now() - this.#heardAt > HEARTBEAT_INTERVAL_MS - 100
    if (isQuiet || performance.now() - syncedAt > CLOCK_SYNC_INTERVAL_MS) await this.syncClock(signal)
    // Another offset means that someone chose another time zone.
    return this.#clock.offsetMinutes === this.#probedOffsetMinutes ? facts : this.#probe(signal)
  }

  /** null for a device older than Android 7. */
  async #probe(signal: AbortSignal): Promise<DeviceFacts | null> {
    const features = await this.server.client.features(this.selector, signal)
    if (!features.includes('shell_v2')) return null
    const [{ stdout }, bootId] = await Promise.all([
      this.run(commands.properties, signal),
      this.readBootId(signal),
      this.syncClock(signal),
    ])
    const properties = parseProperties(stdout)
    const sdk = Number(properties.get('ro.build.version.sdk')) || null
    if (isBefore(API.android7, sdk)) return null
    this.#probedOffsetMinutes = this.#clock.offsetMinutes
    const zone = new DeviceZone(properties.get('persist.sys.timezone') ?? null, this.#probedOffsetMinutes)
    return { properties, sdk, bootId, features, zone }
  }
}
