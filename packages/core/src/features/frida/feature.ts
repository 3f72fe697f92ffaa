import { procedureOf, toolOf } from '../../kernel/calls/procedures.ts'
import { defineFeature, type ServicesOf } from '../../kernel/feature.ts'
import { devicesFeature } from '../devices/index.ts'
import { FridaService } from './service.ts'

export const fridaFeature = defineFeature({
  name: 'frida',
  needs: [devicesFeature],
  create: ({ config, env, devices }) => new FridaService(config, env, devices),
  release: (frida, callerId, why) => frida.release(callerId, why),
  close: (frida) => frida.close(),
})

export type FridaServices = ServicesOf<typeof fridaFeature>

export const procedure = procedureOf(fridaFeature)
export const tool = toolOf(fridaFeature)
