import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { procedure } from './feature.ts'
import { latestCrash } from './history/by-time.ts'
import { reportTool } from './tools/report-tool.ts'
import { watchTool } from './tools/watch-tool.ts'

const BATCH_MS = 100
/** Another process's writes send no event. */
const POLL_MS = 1000

export const crashesRouter = router({
  watch: watchTool,
  report: reportTool,

  /** Yields whenever the history has changed, with the latest crash. The app that a panel has chosen counts as watched. */
  changes: procedure
    .input(z.strictObject({ simulated: z.boolean(), app: z.string().max(500).nullable() }))
    .subscription(async function* ({ ctx: { services, signal }, input }) {
      const { store, apps } = services
      const { history } = services.crashes
      if (input.app) apps.choose(input.app)
      for (let seen = ''; ; await sleep(BATCH_MS, null, { signal })) {
        const own = history.changes.version
        const version = store.exists ? `${own}.${store.foreignVersion}` : 'none'
        if (version !== seen) yield { version, latest: store.exists ? latestCrash(history, input.simulated) : null }
        seen = version
        await history.changes.until(() => history.changes.version !== own, signal, POLL_MS)
      }
    }),
})
