// What adb_app takes.
import { z } from 'zod'
import type { Call } from '../../kernel/calls/tool.ts'
import { addIssue, refusedWith } from '../../kernel/input/schema-message.ts'
import { packageParameter, userParameter } from '../apps/index.ts'
import { type Device, serialParameter } from '../devices/index.ts'
import type { LaunchesServices } from './feature.ts'
import { messages } from './messages.ts'

const LAUNCH_FIELDS = ['activity', 'url', 'display'] as const

function checkPackageName(name: string, context: z.RefinementCtx): void {
  const [issue] = packageParameter.safeParse(name).error?.issues ?? []
  if (!issue) return
  if (name.includes('/')) addIssue(context, messages.packageHasActivity(), 'package')
  else context.addIssue({ code: 'custom', path: ['package'], message: issue.message })
}

export const appInput = z
  .strictObject({
    serial: serialParameter,
    operation: z.enum(['list', 'info', 'launch', 'stop', 'clear', 'uninstall', 'grant', 'revoke', 'processes']),
    package: z.string().min(1).max(255).optional().describe('For list, any part of a name.'),
    activity: z
      .string()
      .regex(/^([\w.]+\/)?[\p{L}\p{N}_.$]+$/u, refusedWith(messages.notAClass()))
      .optional()
      .describe("For launch. Default: the app's launcher activity."),
    url: z
      .string()
      .max(8000)
      .regex(/^[a-z][a-z\d+.-]*:/i, refusedWith(messages.notAUrl()))
      .optional()
      .describe('For launch: opens it, in package if that is given.'),
    permission: z
      .string()
      .regex(/^[A-Za-z][\w.]*$/, refusedWith(messages.notAPermission()))
      .optional()
      .describe('For grant and revoke. CAMERA means android.permission.CAMERA.'),
    user: userParameter,
    display: z.int().min(0).optional().describe("For launch: the display's number."),
  })
  .superRefine((input, context) => {
    const { operation, package: name, url, activity } = input
    for (const field of LAUNCH_FIELDS) {
      if (field in input && operation !== 'launch') addIssue(context, messages.onlyForLaunch(), field)
    }
    const needsPermission = operation === 'grant' || operation === 'revoke'
    if ('permission' in input && !needsPermission) addIssue(context, messages.onlyForPermissions(), 'permission')
    if (needsPermission && !input.permission) addIssue(context, messages.isRequired(), 'permission')
    const isPackageOptional = operation === 'list' || operation === 'processes' || (url && !activity)
    if (name === undefined && !isPackageOptional) addIssue(context, messages.isRequired(), 'package')
    if (name && operation !== 'list') checkPackageName(name, context)
    if (activity?.includes('/') && !activity.startsWith(`${name}/`)) {
      addIssue(context, messages.ofAnotherPackage(), 'activity')
    }
  })

export type AppInput = z.output<typeof appInput>

export interface AppCall extends Call<AppInput, LaunchesServices> {
  device: Device
  /** The input's user, or the one in front. */
  user: number | null
}
