import { procedureOf } from '../../kernel/calls/procedures.ts'
import { defineFeature } from '../../kernel/feature.ts'
import { devicesFeature, deviceToolOf, panelDeviceCallOf } from '../devices/index.ts'
import { ScreenService } from './service.ts'

export const screenFeature = defineFeature({
  name: 'screen',
  needs: [devicesFeature],
  create: ({ devices }) => new ScreenService(devices),
})

export const procedure = procedureOf(screenFeature)
export const deviceTool = deviceToolOf(screenFeature)
export const panelDeviceCall = panelDeviceCallOf(screenFeature)
