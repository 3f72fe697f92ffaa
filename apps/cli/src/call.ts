import { type ToolRequest, tools } from '@droiddeck/core'
import { callThrough, findServer, hasOtherServer, socketPath } from '@droiddeck/server/local-socket'
import { readToolInput } from './arguments.ts'
import { configFrom, interruption, type SharedFlags, VERSION, withCore } from './runtime.ts'

export async function call(name: string, args: string[], flags: SharedFlags & { text?: boolean }): Promise<void> {
  const config = await configFrom(flags)
  const input = await readToolInput(args, tools.describe(name))
  const request: ToolRequest = { name, input, form: flags.text ? 'text' : 'json' }
  const signal = interruption()
  const path = socketPath(VERSION, config)
  const server = await findServer(path)
  if (!server && (await hasOtherServer(path))) {
    console.error(
      'A DroidDeck is running with another version or config (--demo counts), so this call does not join it.',
    )
  }
  const result = server
    ? await callThrough(server, { request, caller: { defaultSerial: config.defaultSerial } }, signal)
    : await withCore(config, false, (context) => tools.call(request, context, signal))
  console.log(flags.text ? result : JSON.stringify(result, null, process.stdout.isTTY ? 2 : undefined))
}
