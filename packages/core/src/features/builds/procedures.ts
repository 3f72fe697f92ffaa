import { withDeadline } from '@droiddeck/adb'
import { z } from 'zod'
import { procedure, router } from '../../kernel/trpc.ts'
import { packageParameter, readPackage } from '../apps/service.ts'
import { lastKnownGood } from './history.ts'
import { installTool } from './install-tool.ts'
import { hashOnDevice, installedApks, requireKey } from './on-device.ts'

const ofPackage = z.strictObject({ device: z.string(), package: packageParameter })

export const buildsRouter = router({
  install: installTool,

  /** A package's builds, with `current` as the device has it now: Android Studio may have installed another. */
  history: procedure.input(ofPackage).query(({ ctx, input }) => {
    const { devices, builds, config } = ctx.services
    const device = devices.byId(input.device)
    const history = builds.history.of(requireKey(ctx, device), input.package)
    if (history.length === 0) return { builds: [], target: null }
    const message = `${device.serial} did not tell which build it has in time.`
    return withDeadline({ milliseconds: config.timeoutMs, message, signals: [ctx.signal] }, async (signal) => {
      const details = await readPackage(device, input.package, null, signal)
      const paths = details ? await installedApks(device, details, signal) : []
      const assumed = history.find(({ current, versionCode }) => current && versionCode === details?.versionCode)?.id
      const onDevice = paths.length === 0 ? null : ((await hashOnDevice(device, paths, signal)) ?? assumed ?? null)
      const target = lastKnownGood(history, onDevice)
      return {
        builds: history.map((build) => ({ ...build, current: build.id === onDevice })),
        target: target && { id: target.build.id, basis: target.basis },
      }
    })
  }),

  /** For a mark that was a mistake. */
  unmark: procedure.input(ofPackage.extend({ id: z.string() })).mutation(({ ctx, input }) => {
    const { devices, builds, ledger } = ctx.services
    const device = devices.byId(input.device)
    const deviceKey = requireKey(ctx, device)
    const summary = `Take the good mark off ${input.package} build ${input.id.slice(0, 12)}`
    const { serial, simulated } = device
    builds.history.setGood(deviceKey, input.id, false)
    ledger.record(
      {
        caller: ctx.caller,
        tool: 'adb_operation_ledger',
        effect: 'change',
        summary,
        package: input.package,
        serial,
        deviceKey,
        simulated,
      },
      { outcome: 'ok' },
    )
  }),
})
