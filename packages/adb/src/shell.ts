import type { Connection } from './connection.ts'
import { AdbError } from './error.ts'
import { malformed, PACKET, PACKET_HEADER_BYTES, packet } from './wire.ts'

/** adbd reads a packet into a buffer of one payload, which is 4 KiB on the oldest devices. */
const STDIN_PACKET_BYTES = 4096 - PACKET_HEADER_BYTES

export type ShellEvent = { type: 'stdout' | 'stderr'; data: Buffer } | { type: 'exit'; code: number }

/** A command or terminal on a device, over shell v2. The device is held back while nobody calls `read`. */
export class Shell {
  readonly #connection: Connection
  #stream: 'stdout' | 'stderr' = 'stdout'
  #leftInPacket = 0

  constructor(connection: Connection) {
    this.#connection = connection
  }

  /** The next output, or the exit code. An end without one is a lost device, never a success. */
  async read(): Promise<ShellEvent> {
    while (this.#leftInPacket === 0) {
      const header = (await this.#connection.read(PACKET_HEADER_BYTES)) ?? lost()
      const [id, length] = [header.readUInt8(0), header.readUInt32LE(1)]
      if (id === PACKET.exit && length === 1) {
        const code = (await this.#connection.read(1)) ?? lost()
        this.close()
        return { type: 'exit', code: code.readUInt8(0) }
      }
      if (id !== PACKET.stdout && id !== PACKET.stderr) {
        this.close()
        throw malformed('a shell packet', header)
      }
      this.#stream = id === PACKET.stdout ? 'stdout' : 'stderr'
      this.#leftInPacket = length
    }
    const data = (await this.#connection.readSome(this.#leftInPacket)) ?? lost()
    this.#leftInPacket -= data.length
    return { type: this.#stream, data }
  }

  /** Hands all output to `consume` as it comes, and gives the exit code. */
  async drain(consume: (stream: 'stdout' | 'stderr', data: Buffer) => void): Promise<number> {
    try {
      for (;;) {
        const event = await this.read()
        if (event.type === 'exit') return event.code
        consume(event.type, event.data)
      }
    } finally {
      this.close()
    }
  }

  /** One write for all the packets, so that two callers' input is never interleaved. */
  write(data: Uint8Array): Promise<void> {
    const packets: Buffer[] = []
    for (let at = 0; at < data.length; at += STDIN_PACKET_BYTES) {
      packets.push(packet(PACKET.stdin, data.subarray(at, at + STDIN_PACKET_BYTES)))
    }
    return this.#connection.write(Buffer.concat(packets))
  }

  /** Half-closing the socket instead would end the call and lose its output. */
  closeStdin(): Promise<void> {
    return this.#connection.write(packet(PACKET.closeStdin))
  }

  resize(rows: number, columns: number): Promise<void> {
    return this.#connection.write(packet(PACKET.windowSize, Buffer.from(`${rows}x${columns},0x0\0`)))
  }

  /** adbd then sends SIGHUP to the shell, and to none of its children. */
  close(): void {
    this.#connection.close()
  }
}

function lost(): never {
  throw new AdbError('DEVICE_LOST', 'The link to the device dropped before the command ended. Check its connection.')
}
