import { StringDecoder } from 'node:string_decoder'
import { type Connection, PACKET, PACKET_HEADER_BYTES, packet } from '@droiddeck/adb'
import pLimit from 'p-limit'
import type { SimulatedDevice } from '../device/device.ts'
import { runLine } from '../programs/sh.ts'

const PROMPT = 'demo:/ $ '
const MAX_PACKET_BYTES = 1024 * 1024
const KEYS = { interrupt: '\x03', endOfInput: '\x04', eraseLine: '\x15', backspace: '\x7f', escape: '\x1b' }

/** One shell v2 stream: a command, or with none, a prompt with the least of line editing. */
export class ShellStream {
  readonly #connection: Connection
  readonly #device: SimulatedDevice
  readonly #isPty: boolean
  #foreground: AbortController | null = null
  #typed: string[] = []
  /** Keys are handled in turn, so that what is typed during a command waits for it. */
  readonly #inTurn = pLimit(1)
  #isClosed = false
  readonly #input: Buffer[] = []
  #inputBytes = 0
  readonly #inputEnd = Promise.withResolvers<void>()

  constructor(connection: Connection, device: SimulatedDevice, isPty: boolean) {
    this.#connection = connection
    this.#device = device
    this.#isPty = isPty
  }

  async serve(command: string): Promise<void> {
    if (command) void this.#run(command).then((code) => this.#exit(code))
    else await this.#print(`This device is simulated. Type help to see what it can run.\n${PROMPT}`)
    const decoder = new StringDecoder()
    try {
      for (;;) {
        const header = await this.#connection.read(PACKET_HEADER_BYTES)
        const length = header?.readUInt32LE(1) ?? 0
        const data = header && length <= MAX_PACKET_BYTES && (await this.#connection.read(length))
        if (!header || !data) return
        if (header[0] === PACKET.stdin && this.#isPty && data.includes(KEYS.interrupt)) this.#foreground?.abort()
        if (command) {
          this.#takeInput(header[0], data)
          continue
        }
        const text =
          header[0] === PACKET.stdin ? decoder.write(data) : header[0] === PACKET.closeStdin ? KEYS.endOfInput : ''
        void this.#inTurn(() => this.#type(text))
      }
    } finally {
      this.#isClosed = true
      this.#foreground?.abort()
      this.#inputEnd.resolve()
    }
  }

  #takeInput(id: number | undefined, data: Buffer): void {
    if (id === PACKET.closeStdin) this.#inputEnd.resolve()
    this.#inputBytes += data.length
    if (id === PACKET.stdin && this.#inputBytes <= this.#device.storage.capacity) this.#input.push(data)
  }

  async #readInput(): Promise<Buffer> {
    if (this.#isPty) throw new Error('the demo device does not read from a terminal')
    await this.#inputEnd.promise
    if (this.#inputBytes > this.#device.storage.capacity) throw new Error('No space left on device')
    return Buffer.concat(this.#input)
  }

  async #type(text: string): Promise<void> {
    for (const key of text.replace(new RegExp(`${KEYS.escape}[[O][\\d;]*.`, 'g'), '')) {
      if (this.#isClosed) return
      const line = this.#typed.join('')
      const isEnter = key === '\r' || key === '\n'
      if ((key === KEYS.endOfInput && line === '') || (isEnter && /^exit\b/.test(line))) {
        await this.#print('\n')
        return this.#exit(Number(line.slice('exit'.length)) || 0)
      }
      if (isEnter || key === KEYS.interrupt) {
        this.#typed = []
        await this.#print(isEnter ? '\n' : '^C\n')
        const wasInterrupted = isEnter && (await this.#run(line)) > 128
        if (!wasInterrupted) await this.#print(PROMPT)
      } else if (key === KEYS.backspace || key === KEYS.eraseLine) {
        this.#typed = key === KEYS.backspace ? this.#typed.slice(0, -1) : []
        await this.#print(`\r\x1b[K${PROMPT}${this.#typed.join('')}`)
      } else if (key >= ' ') {
        this.#typed.push(key)
        await this.#print(key)
      }
    }
  }

  async #run(line: string): Promise<number> {
    const device = this.#device
    const pid = device.newPid()
    const controller = new AbortController()
    this.#foreground = controller
    device.running.set(pid, { line, stop: () => controller.abort() })
    const stdout = (data: string | Uint8Array): Promise<void> => this.#print(data)
    const stderr = (text: string): Promise<void> => this.#print(text, this.#isPty ? PACKET.stdout : PACKET.stderr)
    try {
      return await runLine(line, {
        device,
        pid,
        signal: controller.signal,
        stdout,
        stderr,
        stdin: () => this.#readInput(),
      })
    } finally {
      device.running.delete(pid)
      this.#foreground = null
    }
  }

  #print(data: string | Uint8Array, id: number = PACKET.stdout): Promise<void> {
    const bytes = typeof data === 'string' ? Buffer.from(this.#isPty ? data.replaceAll('\n', '\r\n') : data) : data
    // The adb program reads a packet into a buffer of 1 MiB.
    const packets = Array.from({ length: Math.ceil(bytes.length / 65_536) }, (_, index) =>
      packet(id, bytes.subarray(index * 65_536, (index + 1) * 65_536)),
    )
    return this.#connection.write(Buffer.concat(packets))
  }

  async #exit(code: number): Promise<void> {
    this.#isClosed = true
    await this.#connection.write(packet(PACKET.exit, Uint8Array.of(code)))
    this.#connection.end()
  }
}

/** For `adb exec-out`: the output alone, with no packets and no exit code. */
export async function serveRaw(connection: Connection, device: SimulatedDevice, command: string): Promise<void> {
  const closed = new AbortController()
  void connection.forEachChunk(() => undefined).then(() => closed.abort())
  const print = (data: string | Uint8Array): Promise<void> => connection.write(Buffer.from(data))
  const stdin = async (): Promise<Buffer> => Buffer.alloc(0)
  await runLine(command, { device, pid: device.newPid(), signal: closed.signal, stdout: print, stderr: print, stdin })
}
