import type { DeviceSummary } from '@droiddeck/core'
import type { TFunction } from 'i18next'

export const deviceName = ({ model, serial }: DeviceSummary): string => model ?? serial

/** adb has more states than these, such as `recovery`, which are shown as it spells them. */
export function stateLabel({ state }: DeviceSummary, t: TFunction): string {
  const labels: Record<string, string> = t('devices.state', { returnObjects: true })
  return labels[state] ?? state
}
