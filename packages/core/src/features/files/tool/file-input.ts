// What adb_file takes.
import { z } from 'zod'
import type { Call } from '../../../kernel/calls/tool.ts'
import { addIssue } from '../../../kernel/input/schema-message.ts'
import { hostPathParameter } from '../../../kernel/policy/host-files.ts'
import { type Device, serialParameter } from '../../devices/index.ts'
import { rootedPathParameter } from '../device/paths.ts'
import type { FilesServices } from '../feature.ts'
import { messages } from '../messages.ts'

export const fileInput = z
  .strictObject({
    serial: serialParameter,
    operation: z.enum(['pull', 'push', 'ls', 'rm']),
    devicePath: rootedPathParameter.describe('Never a glob. A push to a folder goes into it.'),
    localPath: hostPathParameter.optional().describe('On this computer. A pull goes to the workspace by default.'),
    recursive: z.boolean().optional().describe('For ls, and for rm of a folder. Transfers always take all.'),
  })
  .superRefine(({ operation, localPath }, context) => {
    if (operation === 'push' && !localPath) addIssue(context, messages.pushNeedsLocalPath())
    if ((operation === 'rm' || operation === 'ls') && localPath)
      addIssue(context, messages.takesNoLocalPath({ operation }))
  })

export type FileCall = Call<z.output<typeof fileInput>, FilesServices> & { device: Device }
