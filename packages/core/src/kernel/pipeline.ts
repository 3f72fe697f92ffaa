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
  deadlineMs?(input: z.output<Schema>, config: Config): number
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

export function tool<Schema extends z.ZodObject, Result>(
  definition: Tool<Schema, Result, unknown>,
): ToolProcedure<Schema, Result> {
  const built = procedure
    .meta({ tool: definition as ToolDescription })
    .input(definition.input.prefault({} as never) as z.ZodType)
    .mutation(({ ctx, input: validated }) => {
      const input = validated as z.output<Schema>
      const { config } = ctx.services
      if (isDisabled(definition.name, config)) {
        throw new DroidDeckError('POLICY_DENIED', `${definition.name} is turned off by disabledTools in the config.`)
      }
      const milliseconds = definition.deadlineMs?.(input, config) ?? config.timeoutMs
      const message = `${definition.name} got no answer in ${milliseconds} ms. Check the device with adb_devices.`
      return ctx.services.during((closing) =>
        withDeadline({ milliseconds, message, signals: [ctx.signal, closing] }, (signal) =>
          definition.run({ ...ctx, input, signal }),
        ),
      )
    })
  // tRPC cannot infer through a generic schema; the types are those of `definition`.
  return built as unknown as ToolProcedure<Schema, Result>
}

/** A tool that acts on one device. Its schema has `serial: serialParameter`. */
export function deviceTool<Schema extends z.ZodObject<{ serial: typeof serialParameter }>, Result>(
  definition: Tool<Schema, Result, { device: Device }>,
): ToolProcedure<Schema, Result> {
  return tool({
    ...definition,
    async run(call) {
      const device = await call.services.devices.resolve(call.input.serial, call.caller.defaultSerial, call.signal)
      return definition.run({ ...call, device })
    },
  })
}
