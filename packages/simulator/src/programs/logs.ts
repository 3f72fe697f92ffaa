import { setTimeout as sleep } from 'node:timers/promises'
import { formatThreadtime, parseLevel } from '@droiddeck/android'
import type { LoggedEntry } from '../device/device.ts'
import { fail, optionValues, type Program, SHELL_UID, zoneOf } from './program.ts'

const TICK_MS = 50

const logcat: Program = async (args, { device, signal, stdout }) => {
  const buffers = optionValues(args, '-b')
  const isSelected = ({ buffer }: LoggedEntry): boolean => buffers.length === 0 || buffers.includes(buffer)
  device.catchUp()
  if (args.includes('-c')) {
    device.entries = device.entries.filter((entry) => !isSelected(entry))
    return ''
  }
  const [from] = [...optionValues(args, '-T'), ...optionValues(args, '-t')]
  const zone = zoneOf(device)
  let queue = device.entries.filter(isSelected)
  if (from) queue = from.includes('.') ? queue.filter(({ time }) => time > Number(from) * 1000) : queue.slice(-from)
  const enqueue = (entry: LoggedEntry): void => void (isSelected(entry) && queue.push(entry))
  device.on('entry', enqueue)
  try {
    for (;;) {
      const batch = queue.splice(0)
      const text = (): string =>
        batch.map((entry) => formatThreadtime({ ...entry, time: zone.formatIso(entry.time) })).join('')
      if (batch.length > 0) await stdout(args.includes('-B') ? Buffer.concat(batch.map(({ bytes }) => bytes)) : text())
      if (args.includes('-d') || args.includes('-t')) return ''
      await sleep(TICK_MS, null, { signal })
      device.catchUp()
    }
  } finally {
    device.off('entry', enqueue)
  }
}

const log: Program = (args, { device, pid }) => {
  const [tag = 'log'] = optionValues(args, '-t')
  const level = parseLevel(optionValues(args, '-p')[0] ?? 'i') ?? fail('-p takes v, d, i, w, e or f')
  const message = args
    .filter((arg, index) => ![arg, args[index - 1]].some((flag) => flag === '-t' || flag === '-p'))
    .join(' ')
  device.catchUp()
  device.log({ time: device.clock.now(), pid, tid: pid, uid: SHELL_UID, buffer: 'main', level, tag, message })
  return ''
}

export const LOG_PROGRAMS = { logcat, log }
