import { procedureOf, toolOf } from '../../kernel/calls/procedures.ts'
import { defineFeature, type ServicesOf } from '../../kernel/feature.ts'
import { crashesFeature } from '../crashes/index.ts'
import { devicesFeature, deviceToolOf } from '../devices/index.ts'
import { logsFeature } from '../logs/index.ts'
import { profilerFeature } from '../profiler/index.ts'
import { HealthService } from './service.ts'

export const healthFeature = defineFeature({
  name: 'health',
  needs: [devicesFeature, logsFeature, crashesFeature, profilerFeature],
  tables: ['reports', 'reportMessages', 'patrolMarks', 'benchDevices'],
  create: ({ config, store }) => new HealthService(config, store),
})

export type HealthServices = ServicesOf<typeof healthFeature>

export const procedure = procedureOf(healthFeature)
export const tool = toolOf(healthFeature)
export const deviceTool = deviceToolOf(healthFeature)
