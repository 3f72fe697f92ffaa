import { procedureOf } from '../../kernel/calls/procedures.ts'
import { defineFeature, type ServicesOf } from '../../kernel/feature.ts'
import { devicesFeature, deviceToolOf, panelDeviceCallOf } from '../devices/index.ts'
import { BuildService } from './service.ts'

export const buildsFeature = defineFeature({
  name: 'builds',
  needs: [devicesFeature],
  tables: ['builds', 'deviceBuilds'],
  create: ({ config, store }) => new BuildService(config, store),
})

export type BuildsServices = ServicesOf<typeof buildsFeature>

export const procedure = procedureOf(buildsFeature)
export const deviceTool = deviceToolOf(buildsFeature)
export const panelDeviceCall = panelDeviceCallOf(buildsFeature)
