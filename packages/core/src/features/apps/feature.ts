import { procedureOf } from '../../kernel/calls/procedures.ts'
import { defineFeature } from '../../kernel/feature.ts'
import { devicesFeature } from '../devices/index.ts'
import { WatchedApps } from './watched.ts'

export const appsFeature = defineFeature({
  name: 'apps',
  needs: [devicesFeature],
  create: ({ config, ledger, devices }) => new WatchedApps(config, ledger, devices),
})

export const procedure = procedureOf(appsFeature)
