// One query over every log: several devices', a gone device's and a file's.
import { defineFeature, type ServicesOf } from '../../kernel/feature.ts'
import { devicesFeature } from '../devices/index.ts'
import { logsFeature } from '../logs/index.ts'
import { FileCache } from './files/file-cache.ts'

export const logcatFeature = defineFeature({
  name: 'logcat',
  needs: [devicesFeature, logsFeature],
  create: ({ logs }) => ({ files: new FileCache(logs) }),
  close: ({ files }) => files.close(),
})

export type LogcatServices = ServicesOf<typeof logcatFeature>
