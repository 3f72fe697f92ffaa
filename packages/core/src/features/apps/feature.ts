import { procedureOf } from '../../kernel/calls/procedures.ts'
import { defineFeature, type ServicesOf } from '../../kernel/feature.ts'
import { devicesFeature, deviceToolOf } from '../devices/index.ts'
import { logsFeature } from '../logs/index.ts'
import { WatchedApps } from './watched.ts'

export const appsFeature = defineFeature({
  name: 'apps',
  needs: [devicesFeature, logsFeature],
  create: ({ config, ledger, devices }) => new WatchedApps(config, ledger, devices),
})

export type AppsServices = ServicesOf<typeof appsFeature>

export const procedure = procedureOf(appsFeature)
export const deviceTool = deviceToolOf(appsFeature)
