// What DSH's page sends with `connection.rpc.call('/droiddeck', endpoint, payload)`. It is served on our own route,
// since `rpc.handle` is reported broken from DSH 0.1.5.

import { appRouter, type Context, checkNesting, DroidDeckError, errorText, fromTrpcError, tools } from '@droiddeck/core'
import { verbatim } from '@droiddeck/messages'
import { MAX_REQUEST_BYTES, requestTooLarge } from '@droiddeck/server/app'
import { type AnyTRPCProcedure, type AnyTRPCRouter, callTRPCProcedure } from '@trpc/server'
import express, { type ErrorRequestHandler, type Router } from 'express'
import { z } from 'zod'
import type { ProfileFaults } from './faults.ts'

const MAX_COLLECTED_CHARS = 64 * 1024 * 1024

const envelope = z.object({ type: z.literal('client-request'), rpcId: z.string(), payload: z.unknown().optional() })

/** A procedure that answers in pieces, such as an export, gives them all as a list. */
async function collected(value: unknown): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(value))) return value
  const pieces: unknown[] = []
  let chars = 0
  for await (const piece of value as AsyncIterable<unknown>) {
    chars += JSON.stringify(piece).length
    if (chars > MAX_COLLECTED_CHARS)
      throw new DroidDeckError(
        'LIMIT_EXCEEDED',
        verbatim(`The answer is over ${MAX_COLLECTED_CHARS / 2 ** 20} MB. Use /droiddeck/trpc, which streams it.`),
      )
    pieces.push(piece)
  }
  return pieces
}

/** An endpoint is a procedure's path, such as `devices.list`, or a tool's name. */
async function call(
  ctx: Context,
  faults: ProfileFaults,
  endpoint: string,
  payload: unknown,
  signal: AbortSignal,
): Promise<unknown> {
  const path = tools.pathOf(endpoint) ?? endpoint
  const procedure = Object.entries<AnyTRPCProcedure>((appRouter as AnyTRPCRouter)._def.procedures).find(
    ([name]) => name === path,
  )?.[1]
  if (!procedure)
    throw new DroidDeckError('TOOL_NOT_FOUND', verbatim(`There is no procedure or tool named "${endpoint}".`))
  const { type } = procedure._def
  if (type === 'subscription')
    throw new DroidDeckError('ARGS_INVALID', verbatim(`${path} is a stream. Use the WebSocket at /droiddeck/trpc.`))
  const refusal = faults.refusal(Object(procedure._def.meta).tool?.name ?? '')
  if (refusal) throw refusal
  checkNesting(payload)
  const getRawInput = async (): Promise<unknown> => payload ?? undefined
  return collected(await callTRPCProcedure({ router: appRouter, path, type, getRawInput, ctx, signal, batchIndex: 0 }))
}

const notAnEnvelope: ErrorRequestHandler = (error, _incoming, response, _next) => {
  const refusal =
    error.status === 413
      ? { code: 'LIMIT_EXCEEDED', message: requestTooLarge().message }
      : { code: 'ARGS_INVALID', message: "The body is not one of DSH's RPC requests." }
  response.status(Number(error.status) || 400).json({ error: refusal })
}

export function rpcChannel(context: Context, faults: ProfileFaults): Router {
  return express
    .Router()
    .post('/:endpoint', express.json({ limit: MAX_REQUEST_BYTES }), async (incoming, response) => {
      const { rpcId, payload } = envelope.parse(incoming.body)
      const gone = new AbortController()
      response.on('close', () => gone.abort())
      const result = await call(context, faults, incoming.params.endpoint, payload, gone.signal).then(
        (value) => ({ ok: true, value: value ?? null }),
        // DSH's client throws at any code that is not its own.
        (error: unknown) => ({
          ok: false,
          error: { code: 'internal', message: errorText(fromTrpcError(error)), details: {} },
        }),
      )
      response.json({ type: 'server-response', rpcId, result })
    })
    .use(notAnEnvelope)
}
