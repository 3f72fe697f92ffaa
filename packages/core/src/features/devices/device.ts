import type { ByteStream, Shell, ShellRequest, Sync } from '@droiddeck/adb'
import { DeviceZone, dumpFailure, firstErrorLine } from '@droiddeck/android'
import { sentences } from '@droiddeck/messages'
import { Changes } from '../../kernel/async/changes.ts'
import type { TargetDevice } from '../../kernel/calls/target-device.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { messages } from './messages.ts'
import { guideFor } from './states.ts'
import type { Command, CommandOutput, DeviceFacts, Transport } from './tracking/transport.ts'

const UTC = new DeviceZone('UTC', 0)
const BEST_STATES_FIRST = ['device', 'connecting', 'unresponsive']

/** One piece of hardware, however many transports lead to it. It outlives them, so that its log does too. */
export class Device implements TargetDevice {
  /** Unique in this process. Once the device has answered, it is the hardware's own id where that is unique. */
  id: string
  /** How callers name it now. */
  serial = ''
  hardwareId: string | null = null
  facts: DeviceFacts | null = null
  readonly simulated: boolean
  readonly changes = new Changes()
  /** The endpoints at which it was the last to answer, with its serial there. */
  readonly endpoints = new Map<string, string>()
  #transports: readonly Transport[] = []
  #clockOffsetMs = 0

  constructor(id: string, simulated: boolean) {
    this.id = id
    this.simulated = simulated
  }

  /** The best first. The one in use stays first while it works, so that streams are not moved needlessly. */
  get transports(): readonly Transport[] {
    return this.#transports
  }

  set transports(transports: readonly Transport[]) {
    const inUse = this.#transports[0]
    const rank = (transport: Transport): number => {
      const index = BEST_STATES_FIRST.indexOf(transport.state)
      return (index < 0 ? BEST_STATES_FIRST.length : index) - (transport === inUse ? 0.5 : 0)
    }
    this.#clockOffsetMs = this.clockOffsetMs
    this.#transports = transports.toSorted((a, b) => rank(a) - rank(b))
  }

  get state(): string {
    return this.#transports[0]?.state ?? 'disconnected'
  }

  /** The transport to use, or null while the device does not answer. */
  get online(): Transport | null {
    return this.state === 'device' ? (this.#transports[0] ?? null) : null
  }

  get zone(): DeviceZone {
    return this.facts?.zone ?? UTC
  }

  /** The time on the device's clock. */
  now(): number {
    return Date.now() + this.clockOffsetMs
  }

  /** For the start of an action, which must not come out later than what the action causes. */
  nowAtEarliest(): number {
    return Math.floor(this.now() - (this.#transports[0]?.clockErrorMs ?? 0))
  }

  /** The device's clock less this computer's, as it last was. */
  get clockOffsetMs(): number {
    const [transport] = this.#transports
    return transport?.facts ? transport.clockOffsetMs : this.#clockOffsetMs
  }

  /** Says why the device cannot be used in its present state. */
  unusable(): DroidDeckError {
    return unusable(this.serial, this.#transports[0])
  }

  /** An unresponsive device is tried all the same, since it may be back before the next heartbeat. */
  requireTransport(): Transport {
    const [transport] = this.#transports
    if (!transport || (this.state !== 'device' && this.state !== 'unresponsive')) throw this.unusable()
    return transport
  }

  /** Any service of adbd's, such as `tcp:PORT` or `localabstract:NAME`. The signal governs the stream's whole life. */
  async openService(service: string, signal: AbortSignal): Promise<ByteStream> {
    return this.requireTransport().openService(service, signal)
  }

  async openShell(request: ShellRequest, signal: AbortSignal): Promise<Shell> {
    return this.requireTransport().openShell(request, signal)
  }

  get model(): string | null {
    return this.facts?.properties.get('ro.product.model') ?? null
  }

  get bootId(): string | null {
    return this.#transports[0]?.facts?.bootId ?? null
  }

  get sdk(): number | null {
    return this.facts?.sdk ?? null
  }

  sync(signal: AbortSignal): Sync {
    return this.requireTransport().sync(signal)
  }

  /** For a command that tells of success in words: both its streams, whatever its exit code. */
  async runUnchecked(command: Command, signal: AbortSignal): Promise<string> {
    const { stdout, stderr } = await this.requireTransport().run(command, signal)
    return `${stdout}\n${stderr}`
  }

  /** Runs a command whose output `parse` must know, since dumpsys and others exit with 0 whatever has happened. */
  async read<Value>(
    argv: readonly string[],
    parse: (text: string) => Value | null,
    signal: AbortSignal,
  ): Promise<Value> {
    const output = await this.requireTransport().run(argv, signal)
    if (output.exitCode !== 0) throw commandFailure(argv, output)
    const bothStreams = `${output.stdout}\n${output.stderr}`
    const failure = dumpFailure(bothStreams)
    const value = failure === null ? parse(output.stdout) : null
    if (value !== null) return value
    const command = argv.slice(0, 2).join(' ')
    const answer = (failure ?? bothStreams.trim().split('\n').at(-1))?.slice(0, 200)
    throw new DroidDeckError(
      'APP_FAILED',
      answer ? messages.answered({ command, answer }) : messages.answeredNothing({ command }),
    )
  }

  /** Runs one of DroidDeck's own commands, for which a non-zero exit is a failure. */
  async run(argv: readonly string[], signal: AbortSignal): Promise<string> {
    const output = await this.requireTransport().run(argv, signal)
    if (output.exitCode !== 0) throw commandFailure(argv, output)
    return output.stdout
  }
}

export function unusable(serial: string, transport: Transport | undefined): DroidDeckError {
  const state = transport?.state ?? 'disconnected'
  const { code, name, advice } = guideFor(state)
  return new DroidDeckError(
    code,
    sentences(messages.deviceIsInState({ serial, state: name }), transport?.problem ?? advice),
  )
}

export function commandFailure(argv: readonly string[], { stdout, stderr, exitCode }: CommandOutput): DroidDeckError {
  const reason = firstErrorLine(stderr.trim() || stdout)
  return new DroidDeckError(`ADB_EXIT_${exitCode}`, messages.exited({ program: argv[0] ?? '', exitCode, reason }))
}
