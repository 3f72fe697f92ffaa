// What an `Rpc` runs over: a MessagePort between threads, or a socket between processes.
import type { Socket } from 'node:net'
import { deserialize, serialize } from 'node:v8'
import type { MessagePort } from 'node:worker_threads'

const HEADER_BYTES = 4

/** Carries whatever structuredClone keeps, in order. */
export interface Channel {
  send(message: unknown): void
  /** Call it once. */
  listen(onMessage: (message: unknown) => void, onClose: () => void): void
  close(): void
}

export function portChannel(port: MessagePort): Channel {
  return {
    send: (message) => port.postMessage(message),
    listen: (onMessage, onClose) => void port.on('message', onMessage).once('close', onClose),
    close: () => port.close(),
  }
}

/** Gives a function that takes a stream's chunks, and calls `onFrame` with each whole frame's body. */
function frameReader(onFrame: (body: Buffer) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = []
  let bytes = 0
  let needed = HEADER_BYTES
  return (chunk) => {
    chunks.push(chunk)
    bytes += chunk.length
    if (bytes < needed) return
    let rest = Buffer.concat(chunks)
    for (;;) {
      needed = HEADER_BYTES + (rest.length < HEADER_BYTES ? 0 : rest.readUInt32LE())
      if (rest.length < needed) break
      onFrame(rest.subarray(HEADER_BYTES, needed))
      rest = rest.subarray(needed)
    }
    chunks = [rest]
    bytes = rest.length
  }
}

/** A message that cannot be read closes it. */
export function socketChannel(socket: Socket): Channel {
  return {
    send(message) {
      const body = serialize(message)
      const header = Buffer.allocUnsafe(HEADER_BYTES)
      header.writeUInt32LE(body.length)
      socket.write(Buffer.concat([header, body]))
    },
    listen(onMessage, onClose) {
      const read = frameReader((body) => onMessage(deserialize(body)))
      socket.on('data', (chunk: Buffer) => {
        try {
          read(chunk)
        } catch {
          socket.destroy()
        }
      })
      socket.on('error', () => socket.destroy()).once('close', onClose)
    },
    close: () => void socket.destroy(),
  }
}
