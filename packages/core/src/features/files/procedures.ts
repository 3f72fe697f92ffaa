import { once } from 'node:events'
import { formatBytes } from '@droiddeck/android'
import { z } from 'zod'
import type { SavingContext } from '../../kernel/artifacts/artifacts.ts'
import type { Plan } from '../../kernel/calls/tool.ts'
import { router } from '../../kernel/calls/trpc.ts'
import { hostPathParameter } from '../../kernel/policy/host-files.ts'
import { counted, listText } from '../../kernel/text-form.ts'
import { serialParameter } from '../devices/index.ts'
import { rootedPathParameter, withFiles } from './device-tree.ts'
import { deviceTool, procedure } from './feature.ts'
import { type ListedFile, type Listing, list } from './listing.ts'
import { planPull } from './pull.ts'
import { planPush } from './push.ts'
import { planRemoval, type Removal } from './remove.ts'
import type { FileCall, Transfer } from './transfer.ts'

type FileResult = Listing | Transfer | Removal

const OPERATIONS = {
  ls: {
    effect: 'read',
    verb: 'List',
    plan: ({ device, input }: FileCall): Plan<Listing> => ({
      run: (work) => withFiles(device, work, (files) => list(files, input.devicePath, input.recursive ?? false)),
    }),
  },
  pull: { effect: 'interact', verb: 'Pull', plan: planPull },
  push: { effect: 'change', verb: 'Push to', plan: planPush },
  rm: { effect: 'change', verb: 'Delete', plan: planRemoval },
} as const

function entryLine({ name, type, size, modified }: ListedFile): string {
  const what = size === null ? (type ?? 'unreadable') : formatBytes(size)
  return `${modified?.slice(0, 16).replace('T', ' ') ?? '?'} ${what} ${name}`
}

function fileText(result: FileResult, context: SavingContext): Promise<string> {
  if (result.operation === 'rm') {
    const { removed, devicePath } = result
    return listText(
      removed ? `Deleted ${devicePath}.` : `Nothing was deleted: ${devicePath} is not there.`,
      [],
      context,
    )
  }
  const skipped = result.skipped.map(({ path, reason }) => `Skipped ${path}: ${reason}`)
  const doubt = skipped.length > 0 ? ` ${skipped.length} skipped.` : ''
  if (result.operation === 'ls') {
    const conclusion = `${counted(result.entries.length, 'entry', 'entries')} in ${result.devicePath}.${doubt}`
    return listText(conclusion, [...skipped, ...result.entries.map(entryLine)], context)
  }
  const [verb, to] = result.operation === 'pull' ? ['Pulled', result.localPath] : ['Pushed', result.devicePath]
  return listText(
    `${verb} ${counted(result.files, 'file')} (${formatBytes(result.bytes)}) to ${to}.${doubt}`,
    skipped,
    context,
  )
}

export const filesRouter = router({
  run: deviceTool({
    name: 'adb_file',
    description: 'Lists, pulls, pushes or deletes a file or a folder on the device.',
    input: z
      .strictObject({
        serial: serialParameter,
        operation: z.enum(['pull', 'push', 'ls', 'rm']),
        devicePath: rootedPathParameter.describe('Never a glob. A push to a folder goes into it.'),
        localPath: hostPathParameter.optional().describe('On this computer. A pull goes to the workspace by default.'),
        recursive: z.boolean().optional().describe('For ls, and for rm of a folder. Transfers always take all.'),
      })
      .superRefine(({ operation, localPath }, context) => {
        if (operation === 'push' && !localPath) context.addIssue('push needs localPath')
        if ((operation === 'rm' || operation === 'ls') && localPath) context.addIssue(`${operation} takes no localPath`)
      }),
    effect: ({ operation }) => OPERATIONS[operation].effect,
    summary: ({ operation, devicePath }) => `${OPERATIONS[operation].verb} ${devicePath}`,
    plan: async (call): Promise<Plan<FileResult>> => OPERATIONS[call.input.operation].plan(call),
    text: fileText,
  }),

  /** Gives a staging folder, which lasts as long as the subscription. */
  stage: procedure.subscription(async function* ({ ctx: { services, signal } }) {
    yield await services.files.open(signal)
    if (!signal.aborted) await once(signal, 'abort')
  }),
})
