import { withDeadline } from '@droiddeck/adb'
import { z } from 'zod'
import type { Plan } from '../../kernel/calls/tool.ts'
import { router } from '../../kernel/calls/trpc.ts'
import type { Effect } from '../../kernel/policy/effect.ts'
import { type AppCall, type AppInput, appInput } from './app-call.ts'
import { type AppResult, appText } from './app-text.ts'
import { deviceTool, procedure } from './feature.ts'
import { appInfo, listApps, listProcesses } from './inspect.ts'
import { planLaunch } from './launch.ts'
import { permissionName, planClear, planPermission, planStop, planUninstall } from './manage.ts'
import { resolveUser } from './service.ts'

interface Operation {
  effect: Effect
  verb: string
  plan(call: AppCall): Plan<AppResult> | Promise<Plan<AppResult>>
}

const reading =
  (read: (call: AppCall) => Promise<AppResult>): Operation['plan'] =>
  (call) => ({ run: (work) => read({ ...call, ...work }) })

const OPERATIONS: Record<AppInput['operation'], Operation> = {
  list: { effect: 'read', verb: 'List apps', plan: reading(listApps) },
  info: { effect: 'read', verb: 'Look at', plan: reading(appInfo) },
  processes: { effect: 'read', verb: 'List processes', plan: reading(listProcesses) },
  launch: { effect: 'interact', verb: 'Launch', plan: planLaunch },
  stop: { effect: 'interact', verb: 'Stop', plan: planStop },
  clear: { effect: 'change', verb: 'Clear the data of', plan: planClear },
  uninstall: { effect: 'change', verb: 'Uninstall', plan: planUninstall },
  grant: { effect: 'change', verb: 'Grant', plan: planPermission },
  revoke: { effect: 'change', verb: 'Revoke', plan: planPermission },
}

export const appsRouter = router({
  run: deviceTool({
    name: 'adb_app',
    description:
      'Lists, inspects, launches, stops, clears or uninstalls apps, sets their permissions, and lists processes. ' +
      'launch reports the start-up time, or the crash it ended in.',
    input: appInput,
    // A URL can pay, send or sign in.
    effect: ({ operation, url }) => (url ? 'change' : OPERATIONS[operation].effect),
    summary({ operation, package: name, url, permission }) {
      // A sign-in link carries its secret after the path, and this sentence is stored.
      if (url)
        return `Open ${url.replace(/\/\/[^/?#]*@/, '//…@').replace(/([?#]).+/s, '$1…')}${name ? ` in ${name}` : ''}`
      const what = permission && `${permissionName(permission)} ${operation === 'grant' ? 'to' : 'from'}`
      return [OPERATIONS[operation].verb, what, name].filter(Boolean).join(' ')
    },
    async plan(call): Promise<Plan<AppResult>> {
      const { device, input, signal } = call
      const user = await resolveUser(device, input.user, signal)
      const plan = await OPERATIONS[input.operation].plan({ ...call, user, name: input.package ?? '' })
      return { ...plan, package: input.operation === 'list' ? undefined : input.package }
    },
    text: appText,
  }),

  /** For the app picker, which works also when adb_app is turned off. */
  names: procedure.input(z.strictObject({ device: z.string() })).query(({ ctx: { services, signal }, input }) => {
    const device = services.devices.byId(input.device)
    const message = `${device.serial} did not list its packages in time.`
    return withDeadline({ milliseconds: services.config.timeoutMs, message, signals: [signal] }, async (limited) => {
      const user = await resolveUser(device, undefined, limited)
      return (await listApps({ device, user, name: '', signal: limited })).packages.map((app) => app.package)
    })
  }),
})
