import type { DeviceSummary } from '@droiddeck/core'
import { labelOf } from '../../i18n/backend-words.ts'

export const deviceName = ({ model, serial }: DeviceSummary): string => model ?? serial

export const stateLabel = ({ state }: DeviceSummary): string => labelOf('devices.state', state)
