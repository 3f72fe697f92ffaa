// Every tool call takes these steps, whoever makes it: validate, check that the tool is enabled, resolve the device,
// and run under a deadline and an abort signal.
import { withDeadline } from '@droiddeck/adb'
import type { TRPCMutationProcedure } from '@trpc/server'
import { z } from 'zod'
import type { Device } from '../features/devices/service.ts'
import type { Config } from './config.ts'
import { DroidDeckError } from './error.ts'
import { type Context, procedure } from './trpc.ts'

interface Call<Input> extends Context {
  input: Input
  signal: AbortSignal
}

interface Tool<Schema extends z.ZodObject, Result, Resolved> {
  name: string
  description: string
  input: Schema
  /** For a tool with a time limit of its own. Otherwise the deadline is the config's `timeoutMs`. */
  deadlineMs?(input: z.output<Schema>): number
  run(call: Call<z.output<Schema>> & Resolved): Promise<Result>
  /** What an agent reads: the conclusion first, in TEXT_LIMIT characters at most. */
  text(result: Result, call: Context & { input: z.output<Schema> }): string | Promise<string>
}

export type ToolDescription = Pick<Tool<z.ZodObject, unknown, unknown>, 'name' | 'description' | 'input' | 'text'>

type ToolProcedure<Schema extends z.ZodObject, Result> = TRPCMutationProcedure<{
  input: z.input<Schema>
  output: Result
  meta: { tool?: ToolDescription }
}>

export const serialParameter = z
  .string()
  .min(1)
  .optional()
  .describe('The device, as adb_devices lists it. Needed when there are several.')

export function isDisabled(name: string, { disabledTools }: Config): boolean {
  return disabledTools.some((pattern) => {
    const literals = pattern.split('*').map((literal) => literal.replace(/\W/g, '\\$&'))
    return new RegExp(`^${literals.join('.*')}$`).test(name)
  })
}

/** The steps of one call. Each that waits has a deadline of its own, so that none eats into another's. */
async function runSteps<Schema extends z.ZodObject, Result, Resolved>(
  definition: Tool<Schema, Result, Resolved>,
  resolve: (call: Call<z.output<Schema>>) => Promise<Resolved>,
  call: Call<z.output<Schema>>,
  closing: AbortSignal,
): Promise<Result> {
  const { config } = call.services
  if (isDisabled(definition.name, config)) {
    throw new DroidDeckError('POLICY_DENIED', `${definition.name} is turned off by disabledTools in the config.`)
  }
  const within = <T>(milliseconds: number, step: (signal: AbortSignal) => Promise<T>): Promise<T> => {
    const message = `${definition.name} got no answer in ${milliseconds} ms. Check the device with adb_devices.`
    return withDeadline({ milliseconds, message, signals: [call.signal, closing] }, step)
  }
  const resolved = await within(config.timeoutMs, (signal) => resolve({ ...call, signal }))
  return within(definition.deadlineMs?.(call.input) ?? config.timeoutMs, (signal) =>
    definition.run({ ...call, ...resolved, signal }),
  )
}

function toProcedure<Schema extends z.ZodObject, Result, Resolved>(
  definition: Tool<Schema, Result, Resolved>,
  resolve: (call: Call<z.output<Schema>>) => Promise<Resolved>,
): ToolProcedure<Schema, Result> {
  const built = procedure
    .meta({ tool: definition as ToolDescription })
    .input(definition.input.prefault({} as never) as z.ZodType)
    .mutation(({ ctx, input }) =>
      ctx.services.during((closing) =>
        runSteps(definition, resolve, { ...ctx, input: input as z.output<Schema> }, closing),
      ),
    )
  // tRPC cannot infer through a generic schema; the types are those of `definition`.
  return built as unknown as ToolProcedure<Schema, Result>
}

export function tool<Schema extends z.ZodObject, Result>(
  definition: Tool<Schema, Result, object>,
): ToolProcedure<Schema, Result> {
  return toProcedure(definition, async () => ({}))
}

/** A tool that acts on one device. Its schema has `serial: serialParameter`. */
export function deviceTool<Schema extends z.ZodObject<{ serial: typeof serialParameter }>, Result>(
  definition: Tool<Schema, Result, { device: Device }>,
): ToolProcedure<Schema, Result> {
  return toProcedure(definition, async ({ services, input, caller, signal }) => ({
    device: await services.devices.resolve(input.serial, caller.defaultSerial, signal),
  }))
}
