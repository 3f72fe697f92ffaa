// The parts of DSH that the plugin uses. Importing DSH's own packages would break its tool calls, so the types are ours.
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
export interface Session {
  header: { cwd?: string; origin?: string }
  requestHeader(): { config: { provider: string; model: string } } | undefined
}

export interface Agent {
  id: string
  session: Session
}

export interface Execution {
  name: string
  callId: string
  arguments?: unknown
  agent?: Agent
  signal: AbortSignal
}

export type ContentBlock = { type: 'text'; text: string } | { type: 'image'; attachment: unknown }

export interface ToolDefinition {
  name: string
  description: string
  parameters: object
  output: { schema: object; render(args: unknown, value: never): ContentBlock[] }
  isConcurrencySafe(args: unknown): boolean
  execute(args: unknown, execution: Execution): Promise<unknown>
}

export interface JobHooks {
  cancel(why?: string): void
  done: Promise<{ status: 'completed' | 'killed' | 'failed'; detail: string }>
  readOutput?(): string
}

export interface Jobs {
  start(job: {
    kind: string
    label: string
    owner?: Agent | string
    run(handle?: { id: string; append(text: string): void }): JobHooks
  }): string
  kill(id: string, owner: Agent | string | undefined, why: string): unknown
  wait(id: string, timeoutMs: number, owner: Agent | string | undefined): Promise<unknown>
  /** Only the later contract has it. */
  readAt?: unknown
}

/** One plugin of the profile. */
export interface Row {
  disabled: boolean
  options: { id: string; name: string; config?: unknown }
}

export interface HostServices {
  approval: {
    config?: { policy?: string }
    overrideOf?(session: Session): string | undefined
    request(request: {
      agent: Agent
      toolName: string
      callId: string
      reason: string
      signal: AbortSignal
    }): Promise<string>
  }
  attachments: { saveImage(image: { data: Uint8Array; mediaType: 'image/png'; name: string }): Promise<unknown> }
  connection: { requestRejection?(request: IncomingMessage): number | undefined }
  dshHomePath(...names: string[]): string
  jobs: Jobs
  llm: { resolveModelInfo(provider: string, model: string): Promise<{ inputModalities?: string[] }> }
  loader: { entries(): Iterable<Row>; await(): Promise<unknown> }
  sandboxPolicy: { resolve(request: { session?: Session }): { mode: string; workspaceRoot: string } }
  skills: { register(skill: { name: string; description: string; source: 'runtime'; content: string }): unknown }
  webServer: {
    port: number
    register(route: {
      kind: 'prefix'
      path: string
      handler(request: IncomingMessage, response: ServerResponse): void
    }): () => void
    registerUpgrade(route: {
      path: string
      handler(request: IncomingMessage, socket: Duplex, head: Buffer): void
    }): () => void
  }
}

export interface Host {
  baseUrl?: string
  tools: {
    register(tool: ToolDefinition): () => unknown
    /** A call is refused with the text that `refusal` gives, whichever plugin has the tool. */
    guard(refusal: (execution: Execution) => string | undefined): unknown
  }
  /** A profile may lack any of them. */
  get<Name extends keyof HostServices>(name: Name): HostServices[Name] | undefined
  inject<Name extends keyof HostServices>(names: Name[], use: (host: Host & Pick<HostServices, Name>) => void): unknown
  /** What `start` returns is called, and awaited, when the plugin is disposed. */
  effect(start: () => () => unknown): unknown
  on(event: 'agent/disposed', listener: (event: { agent: Agent }) => void): unknown
  on(event: 'tools/result', listener: (execution: Execution) => undefined): () => unknown
}

/** DSH's logger prints nothing under `dsh web`. */
export function warn(message: string): void {
  console.error(`DroidDeck: ${message}`)
}
