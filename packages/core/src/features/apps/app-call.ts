import type { PackageDetails } from '@droiddeck/android'
import { z } from 'zod'
import type { Call } from '../../kernel/calls/tool.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Device } from '../devices/index.ts'
import { serialParameter } from '../devices/index.ts'
import type { AppsServices } from './feature.ts'
import { packageParameter, readPackage, userName, userParameter } from './service.ts'

const ONLY_FOR = {
  activity: ['launch'],
  url: ['launch'],
  display: ['launch'],
  permission: ['grant', 'revoke'],
} as const

export const appInput = z
  .strictObject({
    serial: serialParameter,
    operation: z.enum(['list', 'info', 'launch', 'stop', 'clear', 'uninstall', 'grant', 'revoke', 'processes']),
    package: z.string().min(1).max(255).optional().describe('For list, any part of a name.'),
    activity: z
      .string()
      .regex(/^([\w.]+\/)?[\p{L}\p{N}_.$]+$/u, 'expected a class such as .MainActivity')
      .optional()
      .describe("For launch. Default: the app's launcher activity."),
    url: z
      .string()
      .max(8000)
      .regex(/^[a-z][a-z\d+.-]*:/i, 'expected a URL with its scheme')
      .optional()
      .describe('For launch: opens it, in package if that is given.'),
    permission: z
      .string()
      .regex(/^[A-Za-z][\w.]*$/, 'expected a name such as android.permission.CAMERA')
      .optional()
      .describe('For grant and revoke. CAMERA means android.permission.CAMERA.'),
    user: userParameter,
    display: z.int().min(0).optional().describe("For launch: the display's number."),
  })
  .superRefine((input, context) => {
    const { operation, url, activity } = input
    const fault = (field: string, message: string): void => context.addIssue({ code: 'custom', path: [field], message })
    for (const [field, operations] of Object.entries<readonly string[]>(ONLY_FOR)) {
      if (field in input && !operations.includes(operation)) fault(field, `is for ${operations.join(' and ')} only`)
    }
    if ((operation === 'grant' || operation === 'revoke') && !input.permission) fault('permission', 'is required')
    const isOptional = operation === 'list' || operation === 'processes' || (url && !activity)
    if (input.package === undefined && !isOptional) fault('package', 'is required')
    const problem = input.package && operation !== 'list' && packageParameter.safeParse(input.package).error
    if (problem)
      fault(
        'package',
        input.package?.includes('/') ? 'give the part after the slash as activity' : (problem.issues[0]?.message ?? ''),
      )
    if (activity?.includes('/') && !activity.startsWith(`${input.package}/`)) fault('activity', 'is of another package')
  })

export type AppInput = z.output<typeof appInput>

export interface AppCall extends Call<AppInput, AppsServices> {
  device: Device
  user: number | null
  /** The package, for the operations that need one. */
  name: string
}

/** Several of Android's commands say nothing when the package is not there, so it is looked for first. */
export async function requirePackage({ device, name, user, signal }: AppCall): Promise<PackageDetails> {
  const details = await readPackage(device, name, user, signal)
  if (details && (user === null || details.users.includes(user))) return details
  const others = details?.users.length
    ? ` It is installed for user ${details.users.join(', ')}.`
    : ' List the apps (adb_app).'
  throw new DroidDeckError('PACKAGE_NOT_FOUND', `${name} is not installed for ${userName(user)}.${others}`)
}
