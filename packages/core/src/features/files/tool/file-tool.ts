import type { Plan } from '../../../kernel/calls/tool.ts'
import { deviceTool } from '../feature.ts'
import { messages } from '../messages.ts'
import { fileInput } from './file-input.ts'
import { type FileResult, fileText } from './file-text.ts'
import { planList } from './list.ts'
import { planPull } from './pull.ts'
import { planPush } from './push.ts'
import { planRemoval } from './remove.ts'

const OPERATIONS = {
  ls: { effect: 'read', summary: messages.list, plan: planList },
  pull: { effect: 'interact', summary: messages.pull, plan: planPull },
  push: { effect: 'change', summary: messages.push, plan: planPush },
  rm: { effect: 'change', summary: messages.rm, plan: planRemoval },
} as const

export const fileTool = deviceTool({
  name: 'adb_file',
  description: 'Lists, pulls, pushes or deletes a file or a folder on the device.',
  input: fileInput,
  effect: ({ operation }) => OPERATIONS[operation].effect,
  // A transfer's plan adds the local path, once it is resolved and known not to be a staging folder.
  action: ({ operation, devicePath, recursive }) => ({
    name: operation,
    params: { devicePath, recursive },
    summary: OPERATIONS[operation].summary({ path: devicePath }),
  }),
  plan: async (call): Promise<Plan<FileResult>> => OPERATIONS[call.input.operation].plan(call),
  text: fileText,
})
