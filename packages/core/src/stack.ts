// The features by layer, the lowest first. The import check reads the order from here.

import { activityFeature, activityRouter } from './features/activity/index.ts'
import { appsFeature, appsRouter } from './features/apps/index.ts'
import { buildsFeature, buildsRouter } from './features/builds/index.ts'
import { crashesFeature, crashesRouter } from './features/crashes/index.ts'
import { devicesFeature, devicesRouter } from './features/devices/index.ts'
import { doctorFeature, doctorRouter } from './features/doctor/index.ts'
import { filesFeature, filesRouter } from './features/files/index.ts'
import { fridaFeature, fridaRouter } from './features/frida/index.ts'
import { healthFeature, healthRouter } from './features/health/index.ts'
import { inputsFeature, inputsRouter } from './features/inputs/index.ts'
import { issuesFeature, issuesRouter } from './features/issues/index.ts'
import { launchesFeature, launchesRouter } from './features/launches/index.ts'
import { logsFeature, logsRouter } from './features/logs/index.ts'
import { notesFeature, notesRouter } from './features/notes/index.ts'
import { profilerFeature, profilerRouter } from './features/profiler/index.ts'
import { savedFeature, savedRouter } from './features/saved/index.ts'
import { screenFeature, screenRouter } from './features/screen/index.ts'
import { shellFeature, shellRouter } from './features/shell/index.ts'
import { storiesFeature, storiesRouter } from './features/stories/index.ts'
import { timelineFeature, timelineRouter } from './features/timeline/index.ts'
import { waitsFeature, waitsRouter } from './features/waits/index.ts'

const STACK = {
  devices: [[devicesFeature, devicesRouter]],
  logs: [[logsFeature, logsRouter]],
  deviceFeatures: [
    [appsFeature, appsRouter],
    [filesFeature, filesRouter],
    [shellFeature, shellRouter],
    [screenFeature, screenRouter],
    [fridaFeature, fridaRouter],
  ],
  recording: [
    [buildsFeature, buildsRouter],
    [crashesFeature, crashesRouter],
    [profilerFeature, profilerRouter],
  ],
  composing: [
    [inputsFeature, inputsRouter],
    [launchesFeature, launchesRouter],
    [notesFeature, notesRouter],
    [waitsFeature, waitsRouter],
    [storiesFeature, storiesRouter],
    [savedFeature, savedRouter],
    [issuesFeature, issuesRouter],
    [healthFeature, healthRouter],
    [timelineFeature, timelineRouter],
    [activityFeature, activityRouter],
    [doctorFeature, doctorRouter],
  ],
} as const

export const FEATURES = Object.values(STACK).flat()
