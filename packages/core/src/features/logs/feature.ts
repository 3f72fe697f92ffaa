import { procedureOf } from '../../kernel/calls/procedures.ts'
import { defineFeature } from '../../kernel/feature.ts'
import { devicesFeature, deviceToolOf } from '../devices/index.ts'
import { LogService } from './service.ts'

export const logsFeature = defineFeature({
  name: 'logs',
  needs: [devicesFeature],
  create: ({ config, devices }) => new LogService(config, devices),
  close: (logs) => logs.close(),
})

export const procedure = procedureOf(logsFeature)
export const deviceTool = deviceToolOf(logsFeature)
