import { procedureOf } from '../../kernel/calls/procedures.ts'
import { defineFeature, type ServicesOf } from '../../kernel/feature.ts'
import { crashesFeature } from '../crashes/index.ts'
import { devicesFeature, deviceToolOf, maybeDeviceToolOf } from '../devices/index.ts'
import { logsFeature } from '../logs/index.ts'
import { ProfilerService } from './service.ts'

export const profilerFeature = defineFeature({
  name: 'profiler',
  needs: [devicesFeature, logsFeature, crashesFeature],
  tables: ['recordings', 'recordingParts'],
  create: (services) => new ProfilerService(services),
  close: (profiler) => profiler.close(),
})

export type ProfilerServices = ServicesOf<typeof profilerFeature>

export const procedure = procedureOf(profilerFeature)
export const deviceTool = deviceToolOf(profilerFeature)
export const maybeDeviceTool = maybeDeviceToolOf(profilerFeature)
