import type { FileHandle } from 'node:fs/promises'
import type { Sync } from '@droiddeck/adb'

const WRITE_BYTES = 1024 * 1024

/** Writes a device's files to disk through two buffers: one fills while the other is written. */
export class Receiver {
  // A buffer is twice the size of a write, since the socket's last read goes in whole before it is held back.
  #filling = Buffer.allocUnsafeSlow(2 * WRITE_BYTES)
  #spare = Buffer.allocUnsafeSlow(2 * WRITE_BYTES)

  /** `onData` gets the bytes as they pass. */
  async receive(sync: Sync, devicePath: string, file: FileHandle, onData: (data: Buffer) => void): Promise<void> {
    let used = 0
    let writing: Promise<void> = Promise.resolve()
    let flushing: Promise<void> | undefined
    const flush = async (): Promise<void> => {
      await writing
      writing = file.writeFile(this.#filling.subarray(0, used))
      // The next flush awaits this write, and reports its failure.
      writing.catch(() => undefined)
      const filled = this.#filling
      this.#filling = this.#spare
      this.#spare = filled
      used = 0
      flushing = undefined
    }
    await sync.pull(devicePath, (data) => {
      onData(data)
      this.#filling.set(data, used)
      used += data.length
      if (used >= WRITE_BYTES) flushing ??= flush()
      return flushing
    })
    await flush()
    await writing
  }
}
