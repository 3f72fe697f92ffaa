import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Device, Recorder } from '@droiddeck/core'
import { InvalidArgumentError } from 'commander'
import { configFrom, interruption, type SharedFlags, startCore } from './runtime.ts'

interface RecordFlags extends SharedFlags {
  out: string
  serial?: string[]
  all?: boolean
  duration?: number
  maxSize: number
}

function amountParser(
  units: Record<string, number>,
  [least, most]: [number, number],
  expected: string,
): (text: string) => number {
  return (text) => {
    const parts = [...text.toLowerCase().matchAll(/(\d+(?:\.\d+)?) ?([a-z]+)|./g)]
    const total = parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * Number(units[unit]), 0)
    if (total >= least && total <= most) return total
    throw new InvalidArgumentError(`Expected ${expected}.`)
  }
}

export const parseDuration = amountParser(
  { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 },
  [1000, 24 * 86_400_000],
  'a time such as 90s, 30m or 8h, from 1s to 24d',
)
export const parseSize = amountParser(
  { kb: 2 ** 10, mb: 2 ** 20, gb: 2 ** 30, tb: 2 ** 40 },
  [2 ** 20, 2 ** 50],
  'a size such as 500MB or 10GB, from 1MB to 1024TB',
)

/** It runs a core of its own, so that a night's recording does not end with somebody's panel. */
export async function record(flags: RecordFlags): Promise<void> {
  const config = await configFrom(flags)
  const core = await startCore({ ...config, capture: 'on-demand' }, 'staying')
  const { devices, crashes } = core.context.services
  const stop = interruption()
  const failures: unknown[] = []
  const noteFailure = (error: unknown): void => void failures.push(error)
  const recorder = new Recorder(core.context.services, resolve(flags.out), flags.maxSize, (message) =>
    console.error(message),
  )
  const running = new Map<Device, Promise<void>>()
  const ended = new AbortController()
  const follow = (device: Device): void => {
    if (running.has(device) || ended.signal.aborted) return
    running.set(device, recorder.follow(device, ended.signal).catch(noteFailure))
  }
  try {
    await recorder.start()
    if (flags.all) {
      const followAll = (): void =>
        devices.all.filter(({ online, simulated }) => online && simulated === config.demo).forEach(follow)
      devices.changes.listen(followAll)
      await devices.list(stop)
      followAll()
      if (running.size === 0) console.error('No device is online yet. Each is recorded from when it is.')
    } else {
      const named = await Promise.all(
        (flags.serial ?? [undefined]).map((serial) => devices.resolve(serial, config.defaultSerial, stop)),
      )
      named.forEach(follow)
    }
    do await sleep(flags.duration ?? 3_600_000, null, { signal: stop }).catch(() => null)
    while (!flags.duration && !stop.aborted)
  } finally {
    ended.abort()
    await Promise.all(running.values())
    await recorder.finish().catch(noteFailure)
    for (const device of running.keys()) {
      for (const problem of crashes.watcherOf(device).problems) console.error(`${device.serial}: ${problem}`)
    }
    await core.close()
  }
  if (failures.length > 0) throw failures[0]
}
