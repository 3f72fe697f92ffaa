import { procedureOf } from '../../kernel/calls/procedures.ts'
import { defineFeature, type ServicesOf } from '../../kernel/feature.ts'
import { devicesFeature, deviceToolOf } from '../devices/index.ts'
import { logsFeature } from '../logs/index.ts'
import { ScreenService } from './service.ts'

export const screenFeature = defineFeature({
  name: 'screen',
  needs: [devicesFeature, logsFeature],
  create: () => new ScreenService(),
})

export type ScreenServices = ServicesOf<typeof screenFeature>

export const procedure = procedureOf(screenFeature)
export const deviceTool = deviceToolOf(screenFeature)
