import {
  API,
  commands,
  isBefore,
  parseBattery,
  parseThermalStatus,
  THERMAL_STATUSES,
  type ThermalStatus,
} from '@droiddeck/android'
import { toDroidDeckError } from '../../../kernel/error.ts'
import type { Sections } from '../report/report.ts'
import type { Check } from './check.ts'
import { messages } from './messages.ts'

const HOT_CELSIUS = 45
const LOW_PERCENT = 15
const LOW_PERCENT_WHILE_CHARGING = 5
const THROTTLED: ThermalStatus = 'severe'
/** What dumpsys prints for a service that the device lacks. An error quotes it. */
const NO_SUCH_SERVICE = "Can't find service"

async function thermalStatus({ device, signal, issue, skip }: Check): Promise<ThermalStatus | null> {
  if (isBefore(API.android10, device.sdk)) return null
  return device.read(commands.thermal, parseThermalStatus, signal).catch((cause: unknown) => {
    const { message, wording } = toDroidDeckError(cause)
    if (message.includes(NO_SUCH_SERVICE)) skip(messages.noThermalService())
    else issue('thermal-unread', messages.thermalUnread({ reason: wording }))
    return null
  })
}

export async function battery(check: Check): Promise<Sections['battery']> {
  const { device, signal, issue } = check
  const [state, thermal] = await Promise.all([
    device.read(commands.battery, parseBattery, signal),
    thermalStatus(check),
  ])
  const { levelPercent: percent, temperatureC: celsius, health, frozen } = state
  const isCharging = state.status === 'charging'
  if (frozen) issue('frozen', messages.batteryFrozen())
  if (celsius !== null && celsius >= HOT_CELSIUS) issue('hot', messages.batteryHot({ celsius }))
  if (percent !== null && percent <= (isCharging ? LOW_PERCENT_WHILE_CHARGING : LOW_PERCENT))
    issue('low', isCharging ? messages.batteryLow({ percent }) : messages.batteryLowNotCharging({ percent }))
  if (health !== null && health !== 'good' && health !== 'unknown') issue('health', messages.batteryHealth({ health }))
  if (thermal && THERMAL_STATUSES.indexOf(thermal) >= THERMAL_STATUSES.indexOf(THROTTLED))
    issue('throttled', messages.throttled({ status: thermal }))
  return { ...state, thermalStatus: thermal }
}
