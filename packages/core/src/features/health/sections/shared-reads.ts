// What several sections need. Each is read once in an examination.
import { commands, parseProperties, parsePs, parseUptimeMs } from '@droiddeck/android'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { Check } from './check.ts'

function sharedRead<Value>(read: (check: Check) => Promise<Value>): (check: Check) => Promise<Value> {
  const started = new WeakMap<Check['mark'], Promise<Value>>()
  return (check) => {
    const reading = started.get(check.mark) ?? read(check)
    started.set(check.mark, reading)
    return reading
  }
}

/** The properties are read anew, since some change after the device has come online. */
export const readProperties = sharedRead(({ device, signal }) =>
  device.read(commands.properties, (text) => (text.includes(']: [') ? parseProperties(text) : null), signal),
)

export const readUptime = sharedRead(({ device, signal }) =>
  device.read(
    commands.uptimeAndMemory,
    (text) => {
      const uptimeMs = parseUptimeMs(text)
      return uptimeMs === null ? null : { uptimeMs, text }
    },
    signal,
  ),
)

export const readProcesses = sharedRead(({ device, signal }) =>
  device.read(
    commands.processes(device.sdk),
    (text) => {
      const listed = parsePs(text)
      return listed[0] ? listed : null
    },
    signal,
  ),
)

/** Lines that were logged just before the check are still on their way. */
const confirmLog = sharedRead(({ logs, source, signal }) => logs.waitUntil(source, 'confirmed', signal))

/** A log whose capture has failed keeps what was read before, which must not pass for the whole. */
export async function requireWholeLog(check: Check): Promise<void> {
  const { logs, source, signal } = check
  await logs.waitUntil(source, 'caught-up', signal)
  await confirmLog(check)
  const { problem } = await logs.status(source)
  if (problem) throw new DroidDeckError(problem.code, problem.wording)
}
