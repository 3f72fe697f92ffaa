import { procedureOf, toolOf } from '../../kernel/calls/procedures.ts'
import { defineFeature } from '../../kernel/feature.ts'
import { DeviceService } from './service.ts'

export const devicesFeature = defineFeature({
  name: 'devices',
  needs: [],
  tables: ['devices', 'addresses', 'leftovers'],
  create: (kernel) => new DeviceService(kernel),
  close: (devices) => devices.close(),
})

export const procedure = procedureOf(devicesFeature)
export const tool = toolOf(devicesFeature)
