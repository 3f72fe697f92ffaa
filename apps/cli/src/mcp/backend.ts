import type { Socket } from 'node:net'
import { type Config, type Context, type ToolReply, type ToolRequest, tools } from '@droiddeck/core'
import { callThrough, findServer, releaseThrough, socketPath } from '@droiddeck/server/local-socket'
import { VERSION } from '../runtime.ts'
import { type ServeFlags, type Serving, startServing } from '../serve.ts'

export type AgentContext = Pick<Context, 'caller' | 'asker' | 'onProgress'>

/**
 * Where an MCP agent's calls run. That is decided anew for each, since a person may start or stop `droiddeck` at any
 * time, and expects the requests in the panel that they have open.
 */
export class Backend {
  readonly #config: Config
  readonly #address: Pick<ServeFlags, 'host' | 'port'>
  #own: Promise<Serving> | null = null

  constructor(config: Config, address: Pick<ServeFlags, 'host' | 'port'>) {
    this.#config = config
    this.#address = address
  }

  /** So that logs are captured from the agent's start, and not from its first call. */
  async start(): Promise<void> {
    const place = await this.#find()
    if ('destroy' in place) place.destroy()
  }

  async call(request: Omit<ToolRequest, 'form'>, context: AgentContext, signal: AbortSignal): Promise<ToolReply> {
    const [place, asked] = [await this.#find(), { ...request, form: 'reply' } as const]
    const reply =
      'destroy' in place
        ? callThrough(place, asked, context, signal)
        : tools.call(asked, { ...context, services: place.context.services }, signal)
    return (await reply) as ToolReply
  }

  async close(callerId: string): Promise<void> {
    await (await this.#own?.catch(() => null))?.close()
    for (const kind of ['serve', 'mcp'] as const) {
      const server = await findServer(socketPath(VERSION, this.#config, kind))
      if (server) await releaseThrough(server, callerId, 'The MCP client has gone.')
    }
  }

  async #find(): Promise<Socket | Serving> {
    const own = await this.#own
    if (own?.context.services.approvals.hasPanel) return own
    const running = await findServer(socketPath(VERSION, this.#config))
    return running ?? own ?? (await findServer(socketPath(VERSION, this.#config, 'mcp'))) ?? this.#serve()
  }

  #serve(): Promise<Serving> {
    this.#own ??= startServing(this.#config, 'mcp', this.#address).then(
      (serving) => {
        console.error(`DroidDeck is running at ${serving.url}`)
        return serving
      },
      (error: unknown) => {
        this.#own = null
        throw error
      },
    )
    return this.#own
  }
}
