import { agentIn, personAt, type ToolRequest, tools } from '@droiddeck/core'
import { callThrough, findServer, hasOtherServer, socketPath } from '@droiddeck/server/local-socket'
import { readToolInput } from './arguments.ts'
import { ProgressLine } from './progress-line.ts'
import { configFrom, interruption, type SharedFlags, VERSION, withCore } from './runtime.ts'

export async function call(
  name: string,
  args: string[],
  flags: SharedFlags & { text?: boolean; asAgent?: boolean },
): Promise<void> {
  const config = await configFrom(flags)
  const input = await readToolInput(args, tools.describe(name))
  const request: ToolRequest = { name, input, form: flags.text ? 'text' : 'json' }
  const signal = interruption()
  const path = socketPath(VERSION, config)
  const server = (await findServer(path)) ?? (await findServer(socketPath(VERSION, config, 'mcp')))
  if (!server && (await hasOtherServer(path))) {
    console.error(
      'A DroidDeck is running with another version or config (--demo counts), so this call does not join it.',
    )
  }
  const [workspace, { defaultSerial }] = [process.cwd(), config]
  const caller = flags.asAgent ? agentIn(workspace, defaultSerial) : personAt('terminal', workspace, defaultSerial)
  const line = new ProgressLine(process.stderr)
  const onProgress = line.show.bind(line)
  const result = await (server
    ? callThrough(server, request, { caller, onProgress }, signal)
    : withCore(config, ({ services }) => tools.call(request, { services, caller, onProgress }, signal))
  ).finally(() => line.erase())
  console.log(flags.text ? result : JSON.stringify(result, null, process.stdout.isTTY ? 2 : undefined))
}
