import { initTRPC, TRPCError } from '@trpc/server'
import type { Services } from '../services.ts'
import type { Caller } from './caller.ts'
import { DroidDeckError, type ErrorCode, toDroidDeckError } from './error.ts'
import { fieldFaultsOf } from './field-faults.ts'
import type { JobHost } from './jobs.ts'
import type { Asker } from './policy/asker.ts'
import type { ToolDescription } from './tool.ts'
import type { Progress } from './work.ts'

export interface Context {
  services: Services
  caller: Caller
  /** Without one, only an open panel can approve an agent's call. */
  asker?: Asker
  /** For a host that has background jobs. A tool sees it only in a call that asks for one. */
  jobs?: JobHost
  onProgress?(progress: Progress): void
  /** Aborts when a WebSocket closes, which tRPC passes on to subscriptions alone. */
  socketClosed?: AbortSignal
}

/** tRPC wraps whatever a procedure throws. This gets it back. */
export function fromTrpcError(error: unknown): DroidDeckError {
  return toDroidDeckError(error instanceof TRPCError && error.cause ? error.cause : error)
}

const trpc = initTRPC
  .context<Context>()
  .meta<{ tool?: ToolDescription }>()
  .create({
    isDev: false,
    errorFormatter({ shape, error }) {
      const ours = fromTrpcError(error)
      const byTrpc: ErrorCode = error.code === 'NOT_FOUND' ? 'TOOL_NOT_FOUND' : 'ARGS_INVALID'
      const code = ours.code === 'INTERNAL' && error.code !== 'INTERNAL_SERVER_ERROR' ? byTrpc : ours.code
      const httpStatus = code === 'ARGS_INVALID' && shape.data.httpStatus === 500 ? 400 : shape.data.httpStatus
      return {
        ...shape,
        message: ours.message,
        data: { code, httpStatus, span: ours.span, faults: fieldFaultsOf(ours) },
      }
    },
  })

export const router = trpc.router

/** For what only the panel uses. A tool is made with `tool` or `deviceTool`. */
export const procedure = trpc.procedure.use(({ ctx, meta, signal, type, next }) => {
  // Otherwise an agent could answer its own approval.
  if (ctx.caller.kind === 'agent' && !meta?.tool)
    throw new DroidDeckError('POLICY_DENIED', 'An agent may call tools only.')
  const own = type === 'subscription' ? signal : (ctx.socketClosed ?? signal)
  return next({ ctx: { signal: own ?? new AbortController().signal } })
})
