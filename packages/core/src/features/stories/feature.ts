import { defineFeature } from '../../kernel/feature.ts'
import { appsFeature } from '../apps/index.ts'
import { crashesFeature } from '../crashes/index.ts'
import { logsFeature } from '../logs/index.ts'
import { profilerFeature } from '../profiler/index.ts'
import { StoryCapture } from './capture.ts'
import { Stories } from './service.ts'

/** Stories have no procedures: `issues` and `timeline` show them. */
export const storiesFeature = defineFeature({
  name: 'stories',
  needs: [logsFeature, appsFeature, crashesFeature, profilerFeature],
  tables: ['stories'],
  create(services) {
    const stories = new Stories(services.crashes.history)
    services.crashes.addListener((log) => new StoryCapture(log, stories, services))
    return stories
  },
})
