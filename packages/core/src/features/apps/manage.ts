// The operations of adb_app that stop or change an app.

import { commands, firstErrorLine, parsePackageVerdict } from '@droiddeck/android'
import type { Plan } from '../../kernel/calls/tool.ts'
import type { Work } from '../../kernel/calls/work.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Review } from '../../kernel/policy/review.ts'
import { upward } from '../../kernel/upward.ts'
import { type AppCall, requirePackage } from './app-call.ts'
import { readPackage, uninstall, userName, versionText } from './service.ts'

export interface AppChange {
  operation: 'stop' | 'clear' | 'uninstall' | 'grant' | 'revoke'
  package: string
  user: number | null
  permission?: string
}

export function permissionName(given: string): string {
  return given.includes('.') ? given : `android.permission.${given.toUpperCase()}`
}

async function plan(
  call: AppCall,
  loss: string | null,
  act: (work: Work) => Promise<unknown>,
): Promise<Plan<AppChange>> {
  const { name, user, input } = call
  const permission = input.permission && permissionName(input.permission)
  const review: Review = {
    details: [
      { label: 'App', values: [`${name} ${versionText(await requirePackage(call))}`] },
      ...(permission ? [{ label: 'Permission', values: [permission] }] : []),
      { label: 'For', values: [userName(user)] },
    ],
    loss,
  }
  return {
    review: () => review,
    async run(work) {
      await act(work)
      return {
        operation: input.operation as AppChange['operation'],
        package: name,
        user,
        ...(permission && { permission }),
      }
    },
  }
}

export function planStop(call: AppCall): Promise<Plan<AppChange>> {
  return plan(call, null, ({ signal }) => call.device.run(commands.forceStop(call.name, call.user), signal))
}

export function planClear(call: AppCall): Promise<Plan<AppChange>> {
  const { device, name, user } = call
  return plan(call, `All of ${name}'s data: its accounts, settings, databases and files.`, async (work) => {
    work.progress({ step: 'finishing', done: null, total: null })
    const verdict = parsePackageVerdict(await device.runUnchecked(commands.clearData(name, user), work.signal))
    if (!verdict.isSuccess) throw new DroidDeckError('APP_FAILED', `Android did not clear ${name}: ${verdict.reason}`)
  })
}

export function planUninstall(call: AppCall): Promise<Plan<AppChange>> {
  const { device, name, user } = call
  return plan(call, `${name} and all its data: its accounts, settings, databases and files.`, async (work) => {
    work.progress({ step: 'finishing', done: null, total: null })
    await uninstall(device, name, user, work.signal)
    const key = call.services.devices.historyKey(device)
    if (key !== null) upward(call.services).builds.history.setUninstalled(key, name)
  })
}

export function planPermission(call: AppCall): Promise<Plan<AppChange>> {
  const { device, name, user, input } = call
  const [verb, permission] = [
    input.operation === 'grant' ? 'grant' : 'revoke',
    permissionName(input.permission ?? ''),
  ] as const
  const loss = verb === 'revoke' ? 'What the running app has not saved, since Android stops it.' : null
  return plan(call, loss, async ({ signal }) => {
    const { stdout, stderr, exitCode } = await device
      .requireTransport()
      .run(commands.setPermission(verb, name, permission, user), signal)
    const refuse = (reason: string): never => {
      throw new DroidDeckError('APP_FAILED', `Android did not ${verb} ${permission}: ${reason}`)
    }
    if (exitCode !== 0) refuse(firstErrorLine(stderr + stdout))
    // Android passes over a permission that is fixed, restricted or not requested without a word.
    const state = (await readPackage(device, name, user, signal))?.permissions.find((one) => one.name === permission)
    if (!state) refuse(`${name} does not request it.`)
    if (state?.granted !== (verb === 'grant'))
      refuse('it is fixed by the system or by a policy, or is no runtime permission.')
  })
}
