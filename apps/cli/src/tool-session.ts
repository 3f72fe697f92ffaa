import { type Config, type Context, type ToolRequest, tools } from '@droiddeck/core'
import { callThrough, findServer, hasOtherServer, socketPath } from '@droiddeck/server/local-socket'
import { type Core, interruption, startCore, VERSION } from './runtime.ts'

export type CallTool = (request: ToolRequest) => Promise<unknown>

/** Calls go to the DroidDeck that serves this data folder, or else to a core that runs for as long as `work` does. */
export async function withTools<Result>(
  config: Config,
  who: Pick<Context, 'caller' | 'onProgress'>,
  work: (call: CallTool) => Promise<Result>,
): Promise<Result> {
  const signal = interruption()
  const path = socketPath(VERSION, config)
  let own: Promise<Core> | undefined
  const startOwn = async (): Promise<Core> => {
    if (await hasOtherServer(path))
      console.error(
        'A DroidDeck is running with another version or config (--demo counts), so this call does not join it.',
      )
    return startCore(config, 'one-call')
  }
  const call: CallTool = async (request) => {
    const server = own ? null : ((await findServer(path)) ?? (await findServer(socketPath(VERSION, config, 'mcp'))))
    if (server) return callThrough(server, request, who, signal)
    own ??= startOwn()
    return tools.call(request, { services: (await own).context.services, ...who }, signal)
  }
  return work(call).finally(async () => (await own)?.close())
}
