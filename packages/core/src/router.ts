import { appsRouter } from './features/apps/procedures.ts'
import { devicesRouter } from './features/devices/procedures.ts'
import { logsRouter } from './features/logs/procedures.ts'
import { shellRouter } from './features/shell/procedures.ts'
import { ToolCatalogue } from './kernel/catalogue.ts'
import { router } from './kernel/trpc.ts'

export const appRouter = router({ devices: devicesRouter, shell: shellRouter, logs: logsRouter, apps: appsRouter })
export type AppRouter = typeof appRouter

export const tools = new ToolCatalogue(appRouter)
