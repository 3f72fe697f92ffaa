// `dumpsys battery` (BatteryService.java) and `dumpsys thermalservice` (ThermalManagerService.java).
import { countIn } from '../text/fields.ts'

/** BatteryManager's constants, from 1. */
const STATUSES = ['unknown', 'charging', 'discharging', 'not-charging', 'full']
const HEALTHS = ['unknown', 'good', 'overheat', 'dead', 'over-voltage', 'failure', 'cold']

/** PowerManager's THERMAL_STATUS_ constants, from 0. */
export const THERMAL_STATUSES = ['none', 'light', 'moderate', 'severe', 'critical', 'emergency', 'shutdown'] as const
export type ThermalStatus = (typeof THERMAL_STATUSES)[number]

export interface Battery {
  /** A head unit has none, and prints made-up values for it. */
  present: boolean
  levelPercent: number | null
  status: string | null
  health: string | null
  temperatureC: number | null
  voltageMv: number | null
  plugged: boolean
  /** After `dumpsys battery set` or `unplug`, the values stand still. */
  frozen: boolean
}

export function parseBattery(dump: string): Battery | null {
  if (!/^ *level: /m.test(dump)) return null
  const present = !/^ *present: false/m.test(dump)
  // Vendors add lines that end in "level:" and "voltage:".
  const value = (label: string): number | null =>
    present ? countIn(dump, new RegExp(`^ *${label}: (\\d+)`, 'm')) : null
  const level = value('level')
  const temperature = present && /^ *temperature: (-?\d{1,9})\b/m.exec(dump)?.[1]
  return {
    present,
    levelPercent: level === null ? null : Math.round((100 * level) / (value('scale') || 100)),
    status: STATUSES[(value('status') ?? 0) - 1] ?? null,
    health: HEALTHS[(value('health') ?? 0) - 1] ?? null,
    temperatureC: temperature ? Number(temperature) / 10 : null,
    voltageMv: value('voltage'),
    plugged: /^ *\w+ powered: true/m.test(dump),
    frozen: dump.includes('UPDATES STOPPED'),
  }
}

export function parseThermalStatus(dump: string): ThermalStatus | null {
  return THERMAL_STATUSES[Number(/^Thermal Status: (\d+)/m.exec(dump)?.[1])] ?? null
}
