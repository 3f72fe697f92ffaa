import { once } from 'node:events'
import { router } from '../../kernel/calls/trpc.ts'
import { procedure } from './feature.ts'
import { fileTool } from './tool/file-tool.ts'

export const filesRouter = router({
  run: fileTool,

  /** Gives a staging folder, which lasts as long as the subscription. The panel's transfers are adb_file calls on it. */
  stage: procedure.subscription(async function* ({ ctx: { services, signal } }) {
    yield await services.files.open(signal)
    if (!signal.aborted) await once(signal, 'abort')
  }),
})
