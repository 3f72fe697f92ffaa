// The sections that describe the device as it is now.
import {
  API,
  commands,
  isBefore,
  isFailureBoot,
  kilobytesOf,
  parseBattery,
  parseBootHistory,
  parseDf,
  parseProperties,
  parsePs,
  parseThermalStatus,
  parseUptimeMs,
  parseWindows,
  THERMAL_STATUSES,
  type ThermalStatus,
} from '@droiddeck/android'
import { toDroidDeckError } from '../../kernel/error.ts'
import { type Check, sharedRead } from './check.ts'
import { kilobytes } from './describe.ts'
import type { PatrolMark, Sections } from './report.ts'

const LIMITS = {
  storagePercent: 90,
  temperatureC: 45,
  batteryPercent: 15,
  chargingPercent: 5,
  thermalStatus: 'severe',
} as const

const DIALOG_NAMES = {
  anr: 'An ANR dialog',
  crash: 'A crash dialog',
  debugger: 'A dialog that waits for a debugger',
  permission: 'A permission prompt',
}

/** Asked anew, since some change after the device has come online. */
const readProperties = sharedRead(({ device, signal }) =>
  device.read(commands.properties, (text) => (text.includes(']: [') ? parseProperties(text) : null), signal),
)

const readUptime = sharedRead(({ device, signal }) =>
  device.read(
    commands.uptimeAndMemory,
    (text) => {
      const uptimeMs = parseUptimeMs(text)
      return uptimeMs === null ? null : { uptimeMs, text }
    },
    signal,
  ),
)

const readProcesses = sharedRead(({ device, signal }) =>
  device.read(
    commands.processes(device.sdk),
    (text) => {
      const listed = parsePs(text)
      return listed[0] ? listed : null
    },
    signal,
  ),
)

export async function identity(check: Check): Promise<Sections['device']> {
  const [properties, { uptimeMs, text }] = await Promise.all([readProperties(check), readUptime(check)])
  const property = (name: string): string | null => properties.get(name) ?? null
  if (property('sys.boot_completed') !== '1') check.issue('booting', 'Android has not finished booting.')
  return {
    manufacturer: property('ro.product.manufacturer'),
    model: property('ro.product.model'),
    androidVersion: property('ro.build.version.release'),
    sdk: check.device.sdk,
    fingerprint: property('ro.build.fingerprint'),
    uptimeMs,
    memoryTotalKb: kilobytesOf(text, 'MemTotal'),
    memoryAvailableKb: kilobytesOf(text, 'MemAvailable'),
  }
}

export async function processes(check: Check): Promise<Sections['processes']> {
  const all = (await readProcesses(check)).toSorted((a, b) => (b.rssKb ?? 0) - (a.rssKb ?? 0))
  return { total: all.length, largest: all.slice(0, check.tail).map(({ pid, name, rssKb }) => ({ pid, name, rssKb })) }
}

export async function storage({ device, signal, issue }: Check): Promise<Sections['storage']> {
  const data = await device.read(commands.dataStorage, (text) => parseDf(text)[0] ?? null, signal)
  if (data.usePercent >= LIMITS.storagePercent)
    issue('full', `Storage is ${data.usePercent}% full, with ${kilobytes(data.availableKb)} left.`)
  return data
}

async function thermalStatus({ device, signal, issue, skip }: Check): Promise<ThermalStatus | null> {
  if (isBefore(API.android10, device.sdk)) return null
  return device.read(commands.thermal, parseThermalStatus, signal).catch((cause: unknown) => {
    const { message } = toDroidDeckError(cause)
    if (message.includes("Can't find service")) skip('Thermal status: the device has no thermal service.')
    else issue('thermal-unread', `The thermal status could not be collected: ${message}`)
    return null
  })
}

export async function battery(check: Check): Promise<Sections['battery']> {
  const { device, signal, issue } = check
  const [state, thermal] = await Promise.all([
    device.read(commands.battery, parseBattery, signal),
    thermalStatus(check),
  ])
  const { levelPercent, temperatureC, health, status, frozen } = state
  if (frozen) issue('frozen', "The battery's values are frozen, so its heat is unknown. Run dumpsys battery reset.")
  if ((temperatureC ?? 0) >= LIMITS.temperatureC) issue('hot', `The battery is at ${temperatureC} °C.`)
  if ((levelPercent ?? 100) <= (status === 'charging' ? LIMITS.chargingPercent : LIMITS.batteryPercent))
    issue('low', `The battery is at ${levelPercent}%${status === 'charging' ? '' : ' and not charging'}.`)
  if (health !== null && health !== 'good' && health !== 'unknown')
    issue('health', `The battery's health is ${health}.`)
  if (thermal && THERMAL_STATUSES.indexOf(thermal) >= THERMAL_STATUSES.indexOf(LIMITS.thermalStatus))
    issue('throttled', `The device is throttled for heat: its thermal status is ${thermal}.`)
  return { ...state, thermalStatus: thermal }
}

export async function dialog({ device, signal, issue }: Check): Promise<Sections['dialog']> {
  const windows = await device.read(commands.windows, parseWindows, signal)
  const shown = windows.dialog
  if (shown) issue(shown.title, `${DIALOG_NAMES[shown.kind]} blocks the screen: ${shown.title}`)
  return windows
}

type Boot = ReturnType<typeof parseBootHistory>[number]

const bootName = ({ reason, time }: Boot): string => `${reason},${time}`

/**
 * The boots of the stretch before the present one. A board's all have about one time, so they are found by how far the
 * list has moved on since the last patrol.
 */
function earlierBoots(history: readonly Boot[], last: PatrolMark | null, { since, clockOffsetMs }: Check): Boot[] {
  const known = last?.boots ?? []
  if (known.length === 0) return history.slice(1).filter(({ time }) => time > since + clockOffsetMs)
  const names = history.map(bootName)
  const firstKnown = names.findIndex((_, at) => at > 0 && names.slice(at).every((name, index) => name === known[index]))
  return history.slice(1, firstKnown < 0 ? undefined : firstKnown)
}

/** Every reboot between two patrols is an issue. With no patrol to go by, only one that nobody asked for is. */
export async function reboots(check: Check): Promise<Sections['reboots']> {
  const { device, since, clockOffsetMs, elsewhere, signal } = check
  const [properties, { uptimeMs }, bootId, history, running] = await Promise.all([
    readProperties(check),
    readUptime(check),
    device.requireTransport().readBootId(signal),
    device.run(commands.bootHistory, signal).then(parseBootHistory),
    readProcesses(check),
  ])
  const systemServerPid = running.find(({ name }) => name === 'system_server')?.pid ?? null
  Object.assign(check.mark, { bootId, uptimeMs, systemServerPid, boots: history.map(bootName) })
  const bootedAt = Date.now() - uptimeMs
  const isSameBoot = (mark: PatrolMark): boolean => bootId === mark.bootId && uptimeMs >= mark.uptimeMs
  const hasRestarted = (mark: PatrolMark): boolean =>
    !isSameBoot(mark) || (mark.systemServerPid !== null && systemServerPid !== mark.systemServerPid)
  const last = check.last ?? (elsewhere && hasRestarted(elsewhere) ? elsewhere : null)
  if (last && !hasRestarted(last)) return []
  if (last && isSameBoot(last)) {
    check.issue('system_server', 'Android restarted without a reboot: system_server is not the process it was.')
    return [{ time: null, reason: 'system_server restarted' }]
  }
  if (!last && bootedAt < since) return []
  const reason = properties.get('sys.boot.reason') ?? properties.get('ro.boot.bootreason') ?? null
  const boots = [{ time: bootedAt + clockOffsetMs, reason }, ...earlierBoots(history, last, check)]
  return boots.map((boot) => {
    const time = device.zone.formatIso(Math.round(boot.time))
    if (last || isFailureBoot(boot.reason ?? ''))
      check.issue(
        `${bootId} ${boots.indexOf(boot)}`,
        `The device rebooted at ${time}. Reason: ${boot.reason ?? 'not given'}.`,
        // The stamp of an earlier boot may be from before its clock was set.
        boot === boots[0] ? bootedAt : undefined,
      )
    return { time, reason: boot.reason }
  })
}
