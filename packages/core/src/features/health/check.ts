import type { KernelServices } from '../../kernel/calls/context.ts'
import type { Device } from '../devices/index.ts'
import type { DeviceLog } from '../logs/index.ts'
import type { HealthServices } from './feature.ts'
import type { PatrolMark } from './report.ts'

/** What one section of a report works with. */
export interface Check {
  services: KernelServices & HealthServices
  device: Device
  deviceKey: number
  log: DeviceLog
  /** On this computer's clock. */
  since: number
  /** The device's clock less this computer's. */
  clockOffsetMs: number
  /** null for a report, and for a first patrol. */
  last: PatrolMark | null
  /** For a first patrol: where another workspace's last stopped. This may be the same job, run in a new folder. */
  elsewhere: PatrolMark | null
  /** Each section fills in its part. */
  mark: Partial<PatrolMark>
  package: string | null
  /** The length of a list. */
  tail: number
  /** null for a report, which measures no app. */
  thresholdPercent: number | null
  signal: AbortSignal
  issue(key: string, message: string, at?: number): void
  skip(message: string): void
}

/** For what several sections need: it is read once in an examination. */
export function sharedRead<Value>(read: (check: Check) => Promise<Value>): (check: Check) => Promise<Value> {
  const started = new WeakMap<Check['mark'], Promise<Value>>()
  return (check) => {
    const reading = started.get(check.mark) ?? read(check)
    started.set(check.mark, reading)
    return reading
  }
}
