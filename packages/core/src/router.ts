import { ToolCatalogue } from './kernel/calls/catalogue.ts'
import { router } from './kernel/calls/trpc.ts'
import { FEATURES } from './stack.ts'

type Routers = { [Entry in (typeof FEATURES)[number] as Entry[0]['name']]: Entry[1] }

export const appRouter = router(Object.fromEntries(FEATURES.map(([{ name }, routes]) => [name, routes])) as Routers)
export type AppRouter = typeof appRouter

export const tools = new ToolCatalogue(appRouter)
