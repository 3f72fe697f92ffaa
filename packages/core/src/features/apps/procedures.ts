import { withDeadline } from '@droiddeck/adb'
import { z } from 'zod'
import { procedure, router } from '../../kernel/trpc.ts'
import { listPackages } from './service.ts'

export const appsRouter = router({
  names: procedure.input(z.strictObject({ device: z.string() })).query(async ({ ctx: { services, signal }, input }) => {
    const device = services.devices.byId(input.device)
    const message = `${device.serial} did not list its packages in time.`
    const packages = await withDeadline(
      { milliseconds: services.config.timeoutMs, message, signals: [signal] },
      (limited) => listPackages(device, limited),
    )
    return packages.map(({ name }) => name)
  }),
})
