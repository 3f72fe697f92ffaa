import { procedureOf } from '../../kernel/calls/procedures.ts'
import { defineFeature } from '../../kernel/feature.ts'
import { devicesFeature, deviceToolOf } from '../devices/index.ts'
import { Terminals } from './terminals.ts'

export const shellFeature = defineFeature({
  name: 'shell',
  needs: [devicesFeature],
  create: ({ config, devices }) => ({ terminals: new Terminals(config, devices) }),
  close: ({ terminals }) => terminals.close(),
})

export const procedure = procedureOf(shellFeature)
export const deviceTool = deviceToolOf(shellFeature)
