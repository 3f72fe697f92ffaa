import type { DeviceSummary, ListedLog } from '@droiddeck/core'
import { t } from 'i18next'
import { labelOf } from '../../i18n/backend-words.ts'
import { formatMoment } from '../../ui/content/format.ts'

export const deviceName = ({ model, serial }: DeviceSummary | ListedLog): string => model ?? serial

export const stateLabel = ({ state }: DeviceSummary): string => labelOf('devices.state', state)

export function lastSeenLabel({ lastAt }: ListedLog): string {
  return lastAt === null
    ? t('devices.gone')
    : t('devices.lastSeen', { time: formatMoment(new Date(lastAt).toISOString()) })
}
