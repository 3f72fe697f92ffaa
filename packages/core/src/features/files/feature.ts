import { procedureOf } from '../../kernel/calls/procedures.ts'
import { defineFeature, type ServicesOf } from '../../kernel/feature.ts'
import { devicesFeature, deviceToolOf } from '../devices/index.ts'
import { Staging } from './staging.ts'

export const filesFeature = defineFeature({
  name: 'files',
  needs: [devicesFeature],
  create: ({ presence }) => new Staging(presence),
})

export type FilesServices = ServicesOf<typeof filesFeature>

export const procedure = procedureOf(filesFeature)
export const deviceTool = deviceToolOf(filesFeature)
