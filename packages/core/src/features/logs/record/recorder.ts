// Writes devices' logs to disk for as long as it runs.

import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { LogBuffer } from '@droiddeck/android'
import { onHostFile } from '../../../kernel/host-files/host-io.ts'
import { isHostName } from '../../../kernel/host-files/host-paths.ts'
import type { Config } from '../../../settings/settings.ts'
import type { Device } from '../../devices/index.ts'
import type { LogService } from '../service.ts'
import { type Holdings, readHoldings } from './backlog-start.ts'
import { DeviceRecording } from './device-recording.ts'
import { DeviceFolder, SizeBudget } from './recorded-files.ts'

/** One run of `droiddeck record`. */
export class Recorder {
  readonly #logs: LogService
  readonly #buffers: readonly LogBuffer[]
  readonly #folder: string
  readonly #budget: SizeBudget
  readonly #report: (message: string) => void
  readonly #run = new Date().toISOString().replace(/[-:]|\.\d+/g, '')
  readonly #names = new Set<string>()
  readonly #deviceFolders: DeviceFolder[] = []

  constructor(
    { logs, config }: { logs: LogService; config: Pick<Config, 'logBuffers'> },
    folder: string,
    maxBytes: number,
    report: (message: string) => void,
  ) {
    this.#logs = logs
    this.#buffers = config.logBuffers
    this.#folder = folder
    this.#budget = new SizeBudget(maxBytes, report)
    this.#report = report
  }

  /** A folder that cannot be made is a mistake in the command, and not something to wait out. */
  async start(): Promise<void> {
    await onHostFile(this.#folder, () => mkdir(this.#folder, { recursive: true, mode: 0o700 }))
  }

  /** Until `stop` aborts. It then writes what the log still has, and throws if it cannot. */
  async follow(device: Device, stop: AbortSignal): Promise<void> {
    const { serial } = device
    const { store } = this.#logs
    const folder = new DeviceFolder(join(this.#folder, this.#nameFor(serial)), this.#run, this.#budget)
    this.#deviceFolders.push(folder)
    const report = (message: string): void => this.#report(`${serial}: ${message}`)
    this.#report(`Recording ${serial} in ${folder.path}`)
    const source = this.#logs.sourceOf(device)
    const read = (): Promise<Holdings> => readHoldings(device, store, source, this.#buffers, stop)
    const parts = { store, source, folder, report, budget: this.#budget, holdings: await read(), readHoldings: read }
    await this.#logs.holding(device, () => new DeviceRecording(parts).run(stop))
  }

  /** For when all devices have been followed to the end, since one's last write may delete another's file. */
  async finish(): Promise<void> {
    for (const folder of this.#deviceFolders) await folder.writeGapForDeleted()
  }

  /** A serial is a device's own text, and two may differ only in what a file name cannot hold. */
  #nameFor(serial: string): string {
    let name = serial.replace(/[^\w-]/g, '_').slice(0, 100)
    while (this.#names.has(name.toLowerCase()) || !isHostName(name)) name += '_'
    this.#names.add(name.toLowerCase())
    return name
  }
}
