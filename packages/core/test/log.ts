import { DeviceZone, EntryScanner, encodeEntry, parseQuery } from '@droiddeck/android'
import { vi } from 'vitest'
import { Ingest } from '../src/features/logs/capture/ingest.ts'
import { ProcessTable } from '../src/features/logs/capture/process-table.ts'
import { rowAt } from '../src/features/logs/reading/part-rows.ts'
import { LogRing } from '../src/features/logs/ring/ring.ts'
import { LogFilter } from '../src/features/logs/search/filter.ts'
import { LogView } from '../src/features/logs/search/view.ts'
import { DeviceLog } from '../src/features/logs/sources/device-log.ts'

export const T0 = Date.parse('2026-06-01T12:00:00Z')
const never = new AbortController().signal

export const entry = (message, fields = {}) => ({
  time: T0,
  pid: 100,
  tid: fields.pid ?? 100,
  uid: 10123,
  buffer: 'main',
  level: 'I',
  tag: 'Test',
  message,
  ...fields,
})

export const bySystem = (message, fields = {}) =>
  entry(message, { pid: 600, uid: 1000, buffer: 'system', tag: 'ActivityManager', ...fields })

/** A ring and its ingest, without a device. */
export class TestLog {
  zone = new DeviceZone('UTC', 0)
  time = T0
  now = () => this.time
  agesFrom = () => this.time

  constructor(limits = {}) {
    this.ring = new LogRing({ maxEntries: 1_000_000, maxBytes: 2 ** 28, ...limits })
    this.processes = new ProcessTable(this.ring)
    const ingest = new Ingest(this.ring, this.processes)
    this.scanner = new EntryScanner({ entries: (batch) => ingest.add(batch, 0, batch.count), skipped: () => null })
  }

  add(entries) {
    this.scanner.push(
      Buffer.concat(entries.map((fields) => (fields instanceof Uint8Array ? fields : encodeEntry(fields)))),
    )
    return this
  }

  view(query, options = {}) {
    return new LogView(
      this,
      new LogFilter(parseQuery(query), {
        matchCase: false,
        app: null,
        capturedBuffers: ['main', 'system', 'crash'],
        ...options,
      }),
      1,
    )
  }

  async rows(queryOrView = '', options = {}) {
    const view = typeof queryOrView === 'string' ? this.view(queryOrView, options) : queryOrView
    await view.advance(never)
    const matches = view.snapshot()
    return [...matches.between(0, matches.length)].map((at) => rowAt(at, this.zone))
  }

  /** Messages, with markers in angle brackets. */
  async texts(queryOrView = '', options = {}) {
    const rows = await this.rows(queryOrView, options)
    return rows.map((row) => (row.kind === 'entry' ? row.message : `<${row.kind} ${row.pid ?? row.reason}>`))
  }
}

/** Adds a gap to a device's log, for the kinds that no simulated device can be made to cause at a chosen moment. */
export async function gapAdder({ services: { logs, devices } }, serial) {
  const flushed = vi.spyOn(DeviceLog.prototype, 'flushed')
  await logs.holding(devices.bySerial(serial), (source) => logs.store.waitUntil(source, 'flushed', never))
  const [{ ring, changes }] = flushed.mock.contexts
  flushed.mockRestore()
  return (facts) => {
    ring.addGap(Date.now(), { from: null, to: Date.now(), endedAt: Date.now(), ...facts })
    changes.notify()
  }
}
