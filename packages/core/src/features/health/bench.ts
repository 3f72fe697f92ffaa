// The devices that a patrol of all expects: each one that an earlier patrol of all found, until it is retired.
import { sentences } from '@droiddeck/messages'
import { DroidDeckError } from '../../kernel/error.ts'
import { Store } from '../../kernel/store/store.ts'
import type { Config } from '../../settings/settings.ts'
import type { DeviceService } from '../devices/index.ts'
import { unreachable } from './examination.ts'
import { messages } from './messages.ts'
import { PATROL_SECTIONS, type SavedReport } from './report/report.ts'
import { HealthService } from './service.ts'

interface BenchDevice {
  id: number
  /** It is null for a device that has never answered. */
  deviceKey: number | null
  serial: string
  /** The address of its adb server. It is null if that is not known. */
  server: string | null
  seenAt: string
}

export interface PatrolOfAll {
  /** What adb listed when the patrol began. */
  listed: ReturnType<DeviceService['overview']>
  /** The reports of those devices. A device whose patrol could not run has none. */
  reportIds: readonly number[]
  package: string | null
}

export class Bench {
  readonly #store: Store
  readonly #health: HealthService

  constructor(store: Store, health: HealthService) {
    this.#store = store
    this.#health = health
  }

  get devices(): BenchDevice[] {
    return this.#store.exists ? this.#store.all('SELECT * FROM benchDevices ORDER BY serial') : []
  }

  /** Adds the devices that were found, and saves a report for each that is missing. */
  async finishPatrol({ listed, reportIds, package: app }: PatrolOfAll): Promise<SavedReport[]> {
    const reports = this.#health.listed(reportIds)
    const found = listed.devices
      .filter(({ simulated }) => !simulated)
      .map(({ serial, server }) => ({
        serial,
        deviceKey: reports.find((report) => report.serial === serial)?.deviceKey ?? null,
        server: listed.servers.find(({ name }) => name === server)?.address ?? null,
      }))
    const present = new Set(this.#store.transaction(() => found.map((device) => this.#upsert(device))))
    // A job with other adb servers has another bench, even if it shares the data folder.
    const isExpected = ({ server }: BenchDevice): boolean =>
      server === null || listed.servers.some(({ address }) => address === server)
    const missing = this.devices.filter((device) => !present.has(device.id) && isExpected(device))
    const isReplaced = ({ serial }: BenchDevice): boolean => found.some((device) => device.serial === serial)
    return Promise.all(missing.map((device) => this.#reportMissing(device, app, isReplaced(device))))
  }

  /** Retires all of them or none. A device that a later patrol of all finds is expected again. */
  retire(serials: readonly string[]): void {
    const expected = [...new Set(this.devices.map(({ serial }) => serial))]
    const unknown = serials.find((serial) => !expected.includes(serial))
    if (unknown !== undefined) {
      const others = expected[0] ? messages.expected({ serials: expected.join(', ') }) : messages.noneExpected()
      throw new DroidDeckError('DEVICE_NOT_FOUND', sentences(messages.notExpected({ serial: unknown }), others))
    }
    this.#store.run('DELETE FROM benchDevices WHERE serial IN (SELECT value FROM json_each(:serials))', {
      serials: JSON.stringify(serials),
    })
  }

  /** Gives the row's id. A device goes by its hardware, since an address changes, or by its serial if it never answered. */
  #upsert(device: Pick<BenchDevice, 'deviceKey' | 'serial' | 'server'>): number {
    const [known] = this.#store.all<{ id: number }>(
      `SELECT id FROM benchDevices
       WHERE deviceKey = :deviceKey OR (serial = :serial AND (deviceKey IS NULL OR :deviceKey IS NULL))
       ORDER BY deviceKey IS :deviceKey DESC, seenAt DESC LIMIT 1`,
      { deviceKey: device.deviceKey, serial: device.serial },
    )
    const values = { ...device, seenAt: new Date().toISOString() }
    if (!known)
      return this.#store.run('INSERT INTO benchDevices VALUES (NULL, :deviceKey, :serial, :server, :seenAt)', values)
    this.#store.run(
      `UPDATE benchDevices SET deviceKey = coalesce(:deviceKey, deviceKey), serial = :serial, server = :server, seenAt = :seenAt
       WHERE id = :id`,
      { ...values, id: known.id },
    )
    // It may have been listed under this serial before it answered.
    this.#store.run('DELETE FROM benchDevices WHERE serial = :serial AND deviceKey IS NULL AND id != :id', {
      serial: device.serial,
      id: known.id,
    })
    return known.id
  }

  #reportMissing(
    { serial, deviceKey, seenAt }: BenchDevice,
    app: string | null,
    isReplaced: boolean,
  ): Promise<SavedReport> {
    const sections = PATROL_SECTIONS.filter((section) => section !== 'perf' || app !== null)
    const reason = sentences(messages.missing({ time: seenAt }), isReplaced && messages.replaced())
    const subject = { kind: 'patrol', sections, package: app, serial, simulated: false } as const
    return this.#health.save(unreachable(subject, deviceKey, new DroidDeckError('DEVICE_NOT_FOUND', reason)))
  }
}

/** For a process whose patrols another may have run. It needs no adb. */
export async function withBench<Result>(
  config: Config,
  work: (bench: Bench) => Result | Promise<Result>,
): Promise<Result> {
  const store = new Store(config.dataDir)
  try {
    return await work(new Bench(store, new HealthService(config, store)))
  } finally {
    store.close()
  }
}
