import { initTRPC, TRPCError } from '@trpc/server'
import type { Services } from '../services.ts'
import { type DroidDeckError, type ErrorCode, toDroidDeckError } from './error.ts'
import type { ToolDescription } from './pipeline.ts'

/** Who calls. The entry point says so, never a tool's input. */
export interface Caller {
  defaultSerial: string | null
}

export interface Context {
  services: Services
  caller: Caller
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
      return { ...shape, message: ours.message, data: { code, httpStatus, span: ours.span } }
    },
  })

export const router = trpc.router

/** For what only the panel uses. A tool is made with `tool` or `deviceTool`. */
export const procedure = trpc.procedure.use(({ ctx, signal, type, next }) => {
  const own = type === 'subscription' ? signal : (ctx.socketClosed ?? signal)
  return next({ ctx: { signal: own ?? new AbortController().signal } })
})
