import type { Store } from '../../kernel/store/store.ts'
import type { DeviceService } from '../devices/index.ts'
import type { DeviceName, HealthService, ListedReport } from './service.ts'

interface DeviceHealth extends DeviceName {
  /** It is null for a device that adb has not listed since this process started. */
  id: string | null
  model: string | null
  state: string
  latest: ListedReport | null
}

/** The devices that adb knows, and those that have reports and are gone. */
export function overview(devices: DeviceService, health: HealthService, store: Store): DeviceHealth[] {
  const known = devices.overview().devices.map(({ id, serial, simulated, model, state }): DeviceHealth => {
    const name = { deviceKey: store.exists ? devices.historyKey(devices.byId(id)) : null, serial, simulated }
    return { ...name, id, model, state, latest: health.list(name, 1)[0] ?? null }
  })
  const gone: DeviceHealth[] = []
  for (const latest of health.latest()) {
    const { serial, simulated } = latest
    const isSame = (other: DeviceName): boolean =>
      other.deviceKey !== null && latest.deviceKey !== null
        ? other.deviceKey === latest.deviceKey
        : other.serial === serial && other.simulated === simulated
    const same = [...known, ...gone].find(isSame)
    if (!same)
      gone.push({
        deviceKey: latest.deviceKey,
        serial,
        simulated,
        id: null,
        model: null,
        state: 'disconnected',
        latest,
      })
    else {
      // A device that does not answer has no key now, and had one then.
      same.deviceKey ??= latest.deviceKey
      if (latest.id > (same.latest?.id ?? 0)) same.latest = latest
    }
  }
  return [...known, ...gone]
}
