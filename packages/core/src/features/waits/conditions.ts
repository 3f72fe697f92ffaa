import { withDeadline } from '@droiddeck/adb'
import { commands, type ListedProcess, parsePs } from '@droiddeck/android'
import type { Text } from '@droiddeck/messages'
import type { Changes } from '../../kernel/async/changes.ts'
import type { Context } from '../../kernel/calls/context.ts'
import type { Call } from '../../kernel/calls/tool.ts'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import { Refusal } from '../../kernel/policy/refusal.ts'
import type { Device } from '../devices/index.ts'
import { type LogWait, Subscriber } from '../logs/index.ts'
import { planScreenRead, READ_SCREEN_MS, type ScreenElement, type ScreenReadPlan } from '../screen/index.ts'
import type { WaitsServices } from './feature.ts'
import type { WaitInput } from './input.ts'
import { messages } from './messages.ts'

/** Even a wait of no time looks once, and a look that has begun is given this long. */
const LOOK_MS = 5000
/** Beside a UI test, each look at the screen is a crash on the device. */
const BUSY_PAUSE_MS = 5000

export interface WaitResult extends Partial<LogWait> {
  matched: boolean
  serial: string | null
  /** Why the last look could not tell, so that "not there" differs from "not seen". */
  problem: Text | null
  /** How often the wait looked. The log is followed in one look. */
  attempts: number
  processes?: Pick<ListedProcess, 'pid' | 'name'>[]
  elements?: ScreenElement[]
}

type Look = Omit<WaitResult, 'problem' | 'attempts'>

interface Wait extends Context<WaitsServices> {
  input: WaitInput
  device: Device | null
  signal: AbortSignal
  timeUp: AbortSignal
}

/** Looks now, and again at each event or interval, until it matches or the time is up. */
async function watch(
  { input, signal, timeUp }: Wait,
  events: { changes: Changes; version(): unknown },
  look: (signal: AbortSignal) => Promise<Look>,
  lookMs = LOOK_MS,
): Promise<WaitResult> {
  const either = AbortSignal.any([signal, timeUp])
  for (let attempts = 1; ; attempts++) {
    const seen = events.version()
    const limit = { milliseconds: lookMs, message: messages.noAnswer(), signals: [signal] }
    const result = await withDeadline(limit, look).then(
      (found): WaitResult => ({ ...found, problem: null, attempts }),
      (cause): WaitResult => {
        signal.throwIfAborted()
        const { code, wording } = toDroidDeckError(cause)
        // Waiting mends none of these.
        if (cause instanceof Refusal || code === 'MULTIPLE_DEVICES' || code === 'INTERNAL') throw cause
        return { matched: false, serial: null, problem: wording, attempts }
      },
    )
    if (result.matched) return result
    await events.changes
      .until(() => events.version() !== seen, either, input.intervalMs)
      .catch(() => signal.throwIfAborted())
    if (timeUp.aborted) return result
  }
}

/** Where no device is named and there are several, any one that is online will do, as in dsh-adb. */
async function anyDevice({ services: { devices, config }, input, caller }: Wait, signal: AbortSignal): Promise<Device> {
  try {
    return await devices.resolve(input.serial, caller.defaultSerial, signal)
  } catch (error) {
    if (input.serial || caller.defaultSerial || toDroidDeckError(error).code !== 'MULTIPLE_DEVICES') throw error
    const candidates = devices.all.filter(({ simulated }) => simulated === config.demo)
    return candidates.find(({ online }) => online) ?? candidates[0] ?? Promise.reject(error)
  }
}

function whenOnline(
  wait: Wait,
  find: (signal: AbortSignal) => Promise<Device>,
  holds: (device: Device, signal: AbortSignal) => Promise<boolean>,
): Promise<WaitResult> {
  const { devices } = wait.services
  return watch(wait, { changes: devices.changes, version: () => devices.changes.version }, async (signal) => {
    const device = await find(signal)
    if (!device.online) throw device.unusable()
    return { matched: await holds(device, signal), serial: device.serial }
  })
}

function requireDevice({ device }: Wait): Device {
  if (!device) throw new DroidDeckError('INTERNAL', messages.needsDevice())
  return device
}

/** `systemui` names com.android.systemui, but `com.example.app` does not name com.example.app.test. */
export function namesProcess(pattern: string, name: string): boolean {
  return [name, name.replace(/:.*/, '')].some(
    (whole) =>
      whole === pattern || (whole.endsWith(pattern) && /[./:]/.test(whole.at(-pattern.length - 1) + pattern.charAt(0))),
  )
}

/** What a condition adds to the wait's plan. */
export async function planCondition(
  call: Call<WaitInput, WaitsServices> & { device: Device | null },
): Promise<Partial<ScreenReadPlan>> {
  const { input, device, signal } = call
  return input.condition === 'ui-text' && device ? planScreenRead(call, device, signal) : {}
}

export const CONDITIONS: Record<WaitInput['condition'], (wait: Wait) => Promise<WaitResult>> = {
  'device-online': (wait) =>
    whenOnline(
      wait,
      (signal) => anyDevice(wait, signal),
      async () => true,
    ),

  'boot-complete': (wait) =>
    whenOnline(
      wait,
      (signal) => wait.services.devices.resolve(wait.input.serial, wait.caller.defaultSerial, signal),
      async (device, signal) => (await device.run(commands.bootCompleted, signal)).trim() === '1',
    ),

  /** The log tells of an app's start at once. Any other process is found at the next interval. */
  process(wait) {
    const device = requireDevice(wait)
    const { logs } = wait.services
    const look = async (signal: AbortSignal): Promise<Look> => {
      const processes = parsePs(await device.run(commands.processes(device.sdk), signal))
        .filter(({ name }) => namesProcess(wait.input.pattern ?? '', name))
        .map(({ pid, name }) => ({ pid, name }))
      return { matched: processes.length > 0, serial: device.serial, processes }
    }
    return logs.holding(device, async (source) => {
      const { endSeq } = await logs.store.status(source)
      let starts = 0
      const subscriber = new Subscriber(logs.store, source, { kinds: ['processStarts'], fromSeq: endSeq }, (batch) => {
        starts += batch.processStarts.length
      })
      try {
        return await watch(wait, { changes: subscriber.changes, version: () => starts }, look)
      } finally {
        await subscriber.close()
      }
    })
  },

  'ui-text'(wait) {
    const device = requireDevice(wait)
    const look = async (signal: AbortSignal): Promise<Look> => {
      const outline = await wait.services.screen.read(wait, device, signal, { busyPauseMs: BUSY_PAUSE_MS })
      const elements = outline.showing(wait.input.pattern ?? '')
      return { matched: elements.length > 0, serial: device.serial, elements }
    }
    return watch(wait, { changes: device.changes, version: () => device.state }, look, READ_SCREEN_MS + LOOK_MS)
  },

  async 'logcat-pattern'(wait) {
    const { services, caller, input, signal, timeUp } = wait
    const device = requireDevice(wait)
    const key = services.store.exists && !input.cursor ? services.devices.historyKey(device) : null
    const loggedFrom = key === null ? null : services.ledger.lastActionTime(caller, key, ['adb_ui', 'adb_wait_for'])
    const where = { query: input.query, pattern: input.pattern, cutsTypedInput: caller.kind === 'agent' }
    const source = services.logs.sourceOf(device)
    const found = await services.logs.store.waitForEntry(
      source,
      { where, cursor: input.cursor, loggedFrom },
      signal,
      timeUp,
    )
    return { matched: found.entry !== null, serial: device.serial, problem: null, attempts: 1, ...found }
  },
}
