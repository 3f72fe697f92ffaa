// Tools are found by walking the router, so no entry point has code for any one of them.
import { type AnyTRPCProcedure, type AnyTRPCRouter, callTRPCProcedure } from '@trpc/server'
import { z } from 'zod'
import type { Config } from './config.ts'
import { DroidDeckError } from './error.ts'
import { isDisabled } from './policy/policy.ts'
import type { ToolDescription } from './tool.ts'
import { type Context, fromTrpcError } from './trpc.ts'

export interface ListedTool {
  name: string
  description: string
  inputSchema: z.core.JSONSchema.BaseSchema
}

export interface ToolRequest {
  name: string
  input: unknown
  /** `text` gives the compact form that an agent reads. */
  form: 'json' | 'text'
}

export class ToolCatalogue {
  readonly #router: AnyTRPCRouter
  readonly #tools = new Map<string, ToolDescription & { path: string }>()

  constructor(router: AnyTRPCRouter) {
    this.#router = router
    for (const [path, procedure] of Object.entries<AnyTRPCProcedure>(router._def.procedures)) {
      const tool = (procedure._def.meta as { tool?: ToolDescription } | undefined)?.tool
      if (!tool) continue
      if (this.#tools.has(tool.name)) throw new Error(`Two tools are named ${tool.name}.`)
      this.#tools.set(tool.name, { ...tool, path })
    }
  }

  list(config: Config): ListedTool[] {
    return [...this.#tools.keys()].filter((name) => !isDisabled(name, config)).map((name) => this.describe(name))
  }

  describe(name: string): ListedTool {
    const { description, input } = this.#find(name)
    return { name, description, inputSchema: z.toJSONSchema(input, { io: 'input' }) }
  }

  /** Throws a DroidDeckError and nothing else. */
  async call({ name, input, form }: ToolRequest, ctx: Context, signal: AbortSignal): Promise<unknown> {
    try {
      const tool = this.#find(name)
      const result = await callTRPCProcedure({
        router: this.#router,
        path: tool.path,
        type: 'mutation',
        getRawInput: async () => input,
        batchIndex: 0,
        ctx,
        signal,
      })
      return form === 'json' ? result : await tool.text(result, { ...ctx, input: tool.input.parse(input ?? {}) })
    } catch (error) {
      throw fromTrpcError(error)
    }
  }

  #find(name: string): ToolDescription & { path: string } {
    const tool = this.#tools.get(name)
    if (tool) return tool
    const names = [...this.#tools.keys()].join(', ')
    throw new DroidDeckError('TOOL_NOT_FOUND', `There is no tool named "${name}". The tools are ${names}.`)
  }
}
