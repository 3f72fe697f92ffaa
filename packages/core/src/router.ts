import { activityRouter } from './features/activity/procedures.ts'
import { appsRouter } from './features/apps/procedures.ts'
import { buildsRouter } from './features/builds/procedures.ts'
import { crashesRouter } from './features/crashes/procedures.ts'
import { devicesRouter } from './features/devices/procedures.ts'
import { filesRouter } from './features/files/procedures.ts'
import { fridaRouter } from './features/frida/procedures.ts'
import { healthRouter } from './features/health/procedures.ts'
import { logsRouter } from './features/logs/procedures.ts'
import { profilerRouter } from './features/profiler/procedures.ts'
import { savedRouter } from './features/saved/procedures.ts'
import { screenRouter } from './features/screen/procedures.ts'
import { shellRouter } from './features/shell/procedures.ts'
import { timelineRouter } from './features/timeline/procedures.ts'
import { waitsRouter } from './features/waits/procedures.ts'
import { ToolCatalogue } from './kernel/catalogue.ts'
import { router } from './kernel/trpc.ts'

export const appRouter = router({
  devices: devicesRouter,
  shell: shellRouter,
  logs: logsRouter,
  builds: buildsRouter,
  apps: appsRouter,
  files: filesRouter,
  screen: screenRouter,
  waits: waitsRouter,
  crashes: crashesRouter,
  profiler: profilerRouter,
  health: healthRouter,
  timeline: timelineRouter,
  saved: savedRouter,
  activity: activityRouter,
  frida: fridaRouter,
})
export type AppRouter = typeof appRouter

export const tools = new ToolCatalogue(appRouter)
