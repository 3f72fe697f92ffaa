// The logcat program of each release (logcat/logcat.cpp).
import { API, type DeviceZone } from '@droiddeck/android'
import { type LogcatOptions, parseLogcatOptions } from './logcat-options.ts'
import type { Logd } from './logd.ts'
import { FIRST_APP_UID } from './names.ts'
import { printerFor } from './printers.ts'
import { sizeReport, statisticsReport } from './reports.ts'

const UNEXPECTED_EOF = `Unexpected EOF!

This means that either the device shut down, logd crashed, or this instance of logcat was unable to read log
messages as quickly as they were being produced.

If you have enabled significant logging, look into using the -G option to increase log buffer sizes.`

/** Each as it reads up to Android 10, and from 11. */
const FAILURES = {
  eof: ['read: unexpected EOF!', UNEXPECTED_EOF],
  read: ['logcat read failure', 'Logcat read failure: Connection refused'],
  statistics: ['failed to read data', 'Failed to read data.'],
  clear: ["failed to clear the '%s' log", "failed to clear the '%s' log."],
} as const

export interface LogcatProcess {
  logd: Logd
  uid: number
  zone: DeviceZone
  /** Kills it, and what it had not written is lost. */
  signal: AbortSignal
  /** Each piece is one write. Until this resolves, logcat is blocked and reads nothing from logd. */
  write(pieces: Buffer[]): Promise<void>
}

export interface LogcatExit {
  code: number
  stderr: string
}

const SUCCESS: LogcatExit = { code: 0, stderr: '' }

function failure(kind: keyof typeof FAILURES, sdk: number, buffer = ''): LogcatExit {
  const [early, late] = FAILURES[kind].map((text) => text.replace('%s', buffer))
  return { code: 1, stderr: sdk < API.android11 ? `${early}\n` : `logcat: ${late}\n` }
}

export async function runLogcat(args: string[], process: LogcatProcess): Promise<LogcatExit> {
  let options: LogcatOptions
  try {
    options = parseLogcatOptions(args, process.logd.sdk)
  } catch (error) {
    return { code: 1, stderr: `logcat: ${(error as Error).message}\n` }
  }
  const { clears, newSize, printsSizes, printsStatistics } = options
  return clears || newSize || printsSizes || printsStatistics ? control(options, process) : read(options, process)
}

async function control(options: LogcatOptions, { logd, uid, write }: LogcatProcess): Promise<LogcatExit> {
  const { buffers, request, printsStatistics } = options
  if (printsStatistics && (!logd.isRunning || logd.statisticsFault === 'missing'))
    return failure('statistics', logd.sdk)
  if (!logd.isRunning) return failure(options.clears ? 'clear' : 'read', logd.sdk, buffers[0])
  const [uncleared] = options.clears ? await logd.clear(buffers, uid >= FIRST_APP_UID ? uid : null) : []
  if (uncleared) return failure('clear', logd.sdk, uncleared)
  if (options.newSize) logd.setSize(options.newSize, buffers)
  if (options.printsSizes) await write(request.buffers.map((buffer) => Buffer.from(sizeReport(logd, buffer))))
  if (printsStatistics) await write([Buffer.from(statisticsReport(logd, request.buffers))])
  return SUCCESS
}

async function read(options: LogcatOptions, { logd, zone, signal, write }: LogcatProcess): Promise<LogcatExit> {
  if (!logd.isRunning) return failure('read', logd.sdk)
  signal.throwIfAborted()
  const printer = printerFor(options, logd.sdk, zone)
  const reader = logd.read(options.request)
  const close = (): void => reader.close()
  signal.addEventListener('abort', close)
  try {
    while (!printer.isDone) {
      const entries = await reader.peek()
      signal.throwIfAborted()
      if (entries.length === 0) break
      const writes = printer.print(options.pid === null ? entries : entries.filter(({ pid }) => pid === options.pid))
      if (writes.length > 0) await write(writes)
      reader.consume(entries.length)
    }
    await write(printer.flush())
    // A dump that logd has cut off looks like one that is complete.
    return options.request.follows && !printer.isDone ? failure('eof', logd.sdk) : SUCCESS
  } finally {
    signal.removeEventListener('abort', close)
    close()
  }
}
