import { procedureOf } from '../../kernel/calls/procedures.ts'
import { defineFeature, type ServicesOf } from '../../kernel/feature.ts'
import { filesFeature } from '../files/index.ts'
import { logsFeature } from '../logs/index.ts'
import { SavedFiles } from './service.ts'

export const savedFeature = defineFeature({
  name: 'saved',
  needs: [logsFeature, filesFeature],
  create: ({ config, presence, logs }) => new SavedFiles(config, presence, logs),
  close: (saved) => saved.closeAll(),
})

export type SavedServices = ServicesOf<typeof savedFeature>

export const procedure = procedureOf(savedFeature)
