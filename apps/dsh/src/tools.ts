import { crashAnalysisSkill, DroidDeckError, errorText, type ListedTool, type ToolReply, tools } from '@droiddeck/core'
import { verbatim } from '@droiddeck/messages'
import { type Agents, callerOf } from './agents.ts'
import { cardAsker } from './asker.ts'
import type { ProfileFaults } from './faults.ts'
import { onFridaRow } from './frida-row.ts'
import { type ContentBlock, type Execution, type Host, type ToolDefinition, warn } from './host.ts'
import { attachImage } from './images.ts'
import { jobHost } from './jobs.ts'
import { areFridaToolsOff } from './profile.ts'
import type { Runtime } from './runtime.ts'
import { lowerSchema } from './schema.ts'

interface Parts {
  host: Host
  runtime: Runtime
  agents: Agents
  faults: ProfileFaults
}

/** The result's own fields, as a program in Code Mode wants them, and beside them what the model reads. */
interface Value {
  text: string
  image?: unknown
}

async function execute(
  { host, runtime, agents, faults }: Parts,
  name: string,
  input: unknown,
  execution: Execution,
): Promise<Value> {
  const { agent, signal } = execution
  const refusal = faults.refusal(name)
  if (refusal) throw refusal
  // DSH passes arguments that are not JSON on as they came.
  if (typeof input === 'string')
    throw new DroidDeckError('ARGS_INVALID', verbatim('The arguments are not a JSON object.'))
  const services = await runtime.services()
  const jobs = host.get('jobs')
  const { result, text, imagePath } = (await agents.during(agent, ({ killJobs }) => {
    const context = {
      services,
      caller: callerOf(host, agent, services.config),
      asker: cardAsker(host, execution),
      jobs: jobs && jobHost(host, jobs, agent, (kill) => killJobs.push(kill)),
    }
    return tools.call({ name, input, form: 'reply' }, context, signal)
  })) as ToolReply
  const image = imagePath && (await attachImage(host, agent, imagePath))
  const fields = result?.constructor === Object ? result : { result }
  // DSH fails a call whose value has an undefined in it.
  return JSON.parse(JSON.stringify({ ...fields, text, image: image ?? undefined })) as Value
}

const OUTPUT = {
  type: 'object',
  properties: { text: { type: 'string', description: 'The compact form. Return this: the other fields may be huge.' } },
  required: ['text'],
  additionalProperties: true,
}

function render(_: unknown, { text, image }: Value): ContentBlock[] {
  return [{ type: 'text', text }, ...(image ? [{ type: 'image', attachment: image } as const] : [])]
}

function definitionOf(parts: Parts, { name, description, inputSchema }: ListedTool): ToolDefinition {
  return {
    name,
    description,
    parameters: lowerSchema(inputSchema),
    output: { schema: OUTPUT, render },
    isConcurrencySafe: (input) => tools.isRead(name, input),
    // No timeoutMs: each step has a deadline of its own, and DSH's would count the wait for approval.
    execute: (input, execution) =>
      execute(parts, name, input, execution).catch((cause: unknown) => {
        throw new Error(errorText(cause), { cause })
      }),
  }
}

/** Gives the names that another plugin has. */
function register(parts: Parts, listed: ListedTool[], registered: Map<string, () => unknown>): string[] {
  const taken: string[] = []
  for (const tool of listed.filter(({ name }) => !registered.has(name))) {
    try {
      registered.set(tool.name, parts.host.tools.register(definitionOf(parts, tool)))
    } catch (error) {
      if (/already|duplicate/i.test((error as Error).message)) taken.push(tool.name)
      else warn(`${tool.name} was not registered. ${errorText(error)}`)
    }
  }
  return taken
}

/** Another plugin's tool under one of our names would act with no approval and no record, so it is refused. */
function guardOthersTools({ host, faults }: Parts): void {
  host.tools.guard((call) => {
    // dsh-adb has the skill's name too, and DSH cannot load its copy.
    const isSkill = call.name === 'skill' && Object(call.arguments).name === crashAnalysisSkill.name
    const name = isSkill ? 'adb_crash_report' : call.name
    const refusal = tools.pathOf(name) && faults.refusal(name)
    return refusal ? errorText(refusal) : undefined
  })
}

export function registerTools(parts: Parts): void {
  const { host, runtime, faults } = parts
  const config = runtime.config instanceof DroidDeckError ? { disabledTools: [] } : runtime.config
  // The jobs service may load after us, so its absence now says nothing.
  const listed = tools.list(config, { hasJobs: true })
  const fridaTools = listed.filter(({ name }) => name.startsWith('frida_'))
  const registered = new Map<string, () => unknown>()
  const followFridaRow = (): void => {
    if (!areFridaToolsOff(host)) return void register(parts, fridaTools, registered)
    for (const { name } of fridaTools) {
      registered.get(name)?.()
      registered.delete(name)
    }
  }
  const taken = register(parts, listed, registered)
  followFridaRow()
  host.effect(() => onFridaRow(followFridaRow))
  faults.addTaken(taken)
  if (faults.hasClash) guardOthersTools(parts)
}
