import { procedureOf } from '../../kernel/calls/procedures.ts'
import { defineFeature, type ServicesOf } from '../../kernel/feature.ts'
import { buildsFeature } from '../builds/index.ts'
import { devicesFeature, maybeDeviceToolOf } from '../devices/index.ts'

export const activityFeature = defineFeature({
  name: 'activity',
  needs: [devicesFeature, buildsFeature],
})

export type ActivityServices = ServicesOf<typeof activityFeature>

export const procedure = procedureOf(activityFeature)
export const maybeDeviceTool = maybeDeviceToolOf(activityFeature)
