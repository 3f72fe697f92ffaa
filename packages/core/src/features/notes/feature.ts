import { procedureOf } from '../../kernel/calls/procedures.ts'
import { defineFeature, type ServicesOf } from '../../kernel/feature.ts'
import { crashesFeature } from '../crashes/index.ts'
import { devicesFeature, maybeDeviceToolOf } from '../devices/index.ts'
import { logsFeature } from '../logs/index.ts'
import { Notes } from './service.ts'

export const notesFeature = defineFeature({
  name: 'notes',
  needs: [devicesFeature, logsFeature, crashesFeature],
  tables: ['notes'],
  create: ({ store, crashes, logs }) => new Notes(store, crashes.history, logs.store),
})

export type NotesServices = ServicesOf<typeof notesFeature>

export const procedure = procedureOf(notesFeature)
export const maybeDeviceTool = maybeDeviceToolOf(notesFeature)
