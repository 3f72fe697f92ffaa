import { procedureOf } from '../../kernel/calls/procedures.ts'
import { defineFeature, type ServicesOf } from '../../kernel/feature.ts'
import { devicesFeature, deviceToolOf } from '../devices/index.ts'
import { TerminalService } from './service.ts'

export const shellFeature = defineFeature({
  name: 'shell',
  needs: [devicesFeature],
  create: ({ config, devices }) => new TerminalService(config, devices),
  close: (terminals) => terminals.close(),
})

export type ShellServices = ServicesOf<typeof shellFeature>

export const procedure = procedureOf(shellFeature)
export const deviceTool = deviceToolOf(shellFeature)
