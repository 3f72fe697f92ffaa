import { defineFeature, type ServicesOf } from '../../kernel/feature.ts'
import { devicesFeature, maybeDeviceToolOf } from '../devices/index.ts'
import { logsFeature } from '../logs/index.ts'
import { screenFeature } from '../screen/index.ts'

export const waitsFeature = defineFeature({
  name: 'waits',
  needs: [devicesFeature, logsFeature, screenFeature],
})

export type WaitsServices = ServicesOf<typeof waitsFeature>

export const maybeDeviceTool = maybeDeviceToolOf(waitsFeature)
