import { withDeadline } from '@droiddeck/adb'
import { z } from 'zod'
import { router } from '../../kernel/calls/trpc.ts'
import { procedure } from './feature.ts'
import { listApps } from './inspect.ts'
import { messages } from './messages.ts'
import { resolveUser } from './users.ts'

export const appsRouter = router({
  /** For the app picker, which works also when adb_app is turned off. */
  names: procedure.input(z.strictObject({ device: z.string() })).query(({ ctx: { services, signal }, input }) => {
    const device = services.devices.byId(input.device)
    const message = messages.listTimedOut({ serial: device.serial })
    return withDeadline({ milliseconds: services.config.timeoutMs, message, signals: [signal] }, async (limited) => {
      const user = await resolveUser(device, undefined, limited)
      const apps = await listApps({ device, user }, limited)
      return apps.map((app) => app.package)
    })
  }),
})
