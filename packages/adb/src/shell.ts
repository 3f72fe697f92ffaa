import type { ByteStream } from './byte-stream.ts'
import { AdbError } from './error.ts'
import { messages } from './messages.ts'
import { malformed, PACKET, PACKET_HEADER_BYTES, packet } from './wire.ts'

/** adbd reads a packet into a buffer of one payload, which is 4 KiB on the oldest devices. */
const STDIN_PACKET_BYTES = 4096 - PACKET_HEADER_BYTES

/** The server refuses somewhere between 65,000 and 65,600 bytes. */
const MAX_COMMAND_BYTES = 65_000

/** `command` is one line for `sh -c`; make it with `quoteCommand`. */
export type ShellRequest = { command: string; isOnPty?: boolean } | { terminal: { rows: number; columns: number } }

/** Gets output that is valid only during the call. While a promise that it returns is pending, the device is held back. */
export type OutputConsumer = (source: 'stdout' | 'stderr', data: Buffer) => void | Promise<void>

function serviceFor(request: ShellRequest): string {
  if ('terminal' in request) return 'shell,v2,pty,TERM=xterm-256color:'
  const { command, isOnPty } = request
  // adbd would run the part before a NUL, and an empty command opens an interactive shell.
  if (command === '' || command.includes('\0')) {
    throw new AdbError('ARGS_INVALID', messages.emptyCommand())
  }
  if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) {
    throw new AdbError('LIMIT_EXCEEDED', messages.commandTooLong({ limit: MAX_COMMAND_BYTES }))
  }
  return `shell,v2,${isOnPty ? 'pty' : 'raw'}:${command}`
}

/** A command or terminal on a device, over shell v2. */
export class Shell {
  readonly #stream: ByteStream
  readonly #header = Buffer.alloc(PACKET_HEADER_BYTES)
  #headerBytes = 0
  #leftInPacket = 0
  #exitCode: number | null = null

  static async open(openService: (service: string) => Promise<ByteStream>, request: ShellRequest): Promise<Shell> {
    const shell = new Shell(await openService(serviceFor(request)))
    // A pty starts with a size of 0x0.
    if ('terminal' in request) await shell.resize(request.terminal.rows, request.terminal.columns)
    return shell
  }

  private constructor(stream: ByteStream) {
    this.#stream = stream
  }

  /** Hands over all output as it comes, and gives the exit code. An end without one is a lost device, never a success. */
  async drain(consume: OutputConsumer): Promise<number> {
    try {
      await this.#stream.forEachChunk((chunk) => this.#unpack(chunk, consume))
    } finally {
      this.close()
    }
    if (this.#exitCode !== null) return this.#exitCode
    throw new AdbError('DEVICE_LOST', messages.lostInCommand())
  }

  /** One write for all the packets, so that two callers' input is never interleaved. */
  write(data: Uint8Array): Promise<void> {
    const packets: Buffer[] = []
    for (let at = 0; at < data.length; at += STDIN_PACKET_BYTES) {
      packets.push(packet(PACKET.stdin, data.subarray(at, at + STDIN_PACKET_BYTES)))
    }
    return this.#stream.write(Buffer.concat(packets))
  }

  /** Half-closing the socket instead would end the call and lose its output. */
  closeStdin(): Promise<void> {
    return this.#stream.write(packet(PACKET.closeStdin))
  }

  resize(rows: number, columns: number): Promise<void> {
    return this.#stream.write(packet(PACKET.windowSize, Buffer.from(`${rows}x${columns},0x0\0`)))
  }

  /** adbd then sends SIGHUP to the shell, and to none of its children. */
  close(): void {
    this.#stream.close()
  }

  #unpack(chunk: Buffer, consume: OutputConsumer): Promise<unknown> | undefined {
    const holds: Promise<void>[] = []
    for (let at = 0; at < chunk.length && this.#exitCode === null; ) {
      if (this.#leftInPacket === 0) {
        at += this.#readHeader(chunk, at)
        continue
      }
      const data = chunk.subarray(at, at + this.#leftInPacket)
      at += data.length
      this.#leftInPacket -= data.length
      if (this.#header[0] === PACKET.exit) {
        this.#exitCode = data.readUInt8(0)
        this.close()
      } else {
        const hold = consume(this.#header[0] === PACKET.stdout ? 'stdout' : 'stderr', data)
        if (hold) holds.push(hold)
      }
    }
    return holds.length > 0 ? Promise.all(holds) : undefined
  }

  /** Gives the number of bytes taken. */
  #readHeader(chunk: Buffer, at: number): number {
    const taken = chunk.copy(this.#header, this.#headerBytes, at)
    this.#headerBytes = (this.#headerBytes + taken) % PACKET_HEADER_BYTES
    if (this.#headerBytes > 0) return taken
    const id = this.#header.readUInt8(0)
    const length = this.#header.readUInt32LE(1)
    const isValid = id === PACKET.stdout || id === PACKET.stderr || (id === PACKET.exit && length === 1)
    if (!isValid) throw malformed(messages.aShellPacket(), this.#header)
    this.#leftInPacket = length
    return taken
  }
}
