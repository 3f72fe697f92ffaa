// What a tool declares. pipeline.ts is what is done with it.
import type { TRPCMutationProcedure } from '@trpc/server'
import { z } from 'zod'
import type { Device } from '../features/devices/service.ts'
import type { Job } from './jobs.ts'
import type { NewOperation } from './ledger/ledger.ts'
import type { Ending } from './ledger/operation.ts'
import { runCall } from './pipeline.ts'
import type { HostChange } from './policy/host-files.ts'
import { EFFECTS, type Effect } from './policy/policy.ts'
import { type Context, procedure } from './trpc.ts'
import type { Work } from './work.ts'

export interface Call<Input> extends Context, Work {
  input: Input
}

export interface Detail {
  label: string
  values: readonly string[]
  /** For what may drift while the person reads, such as a folder's size. All else must stay as it was approved. */
  mayDrift?: boolean
}

/** What a person is shown before they allow a call. It is never stored, so it may hold what the ledger must not. */
export interface Review {
  details: readonly Detail[]
  /** Where it happens, for a call that has no adb device. */
  place?: string
  /** What would be lost. */
  loss?: string | null
}

export type Origin = Pick<NewOperation, 'serial' | 'deviceKey' | 'simulated'>

/** What a call will do, once its target is known. Making a plan changes nothing. */
export interface Plan<Result> {
  /** Makes the call a change, whatever its tool declares. */
  hostChange?: HostChange | null
  /** Makes a read an interaction, for this reason. */
  interaction?: string | null
  /** For an interaction that no grant covers, and whose approval gives none. */
  asksEachTime?: boolean
  /** In place of the tool's, when the target tells more. */
  summary?: string
  package?: string
  /** For a call without a device, whose target came from one all the same. */
  origin?: Origin
  /** What else must be the same after an approval, and may not be shown. */
  identity?: string
  review?(work: Work): Review | Promise<Review>
  run(work: Work): Promise<Result>
  /** In place of `run`, for a call with run_in_background. */
  job?(work: Work): Promise<Job>
  /** For the ledger, when a result is more than "ok". */
  ending?(result: Result): Ending
  /** For a tool that has no device until it has run, so that the ledger can name it. */
  reached?(result: Result): Device | null
}

export interface Tool<Schema extends z.ZodObject, Result, Target> {
  name: string
  description: string
  input: Schema
  effect: Effect | ((input: z.output<Schema>) => Effect)
  /** Its changes go by Frida's approvalMode, and each of its steps has Frida's time limit. */
  isFrida?: true
  /** For a refusal: what about this input makes it more than a read, where another input would do. */
  whyNotRead?(input: z.output<Schema>): string | null
  /** One sentence for a prompt and for the ledger, so without secrets. */
  summary(input: z.output<Schema>): string
  /** For a tool with a time limit of its own. Otherwise it is the config's `timeoutMs`. */
  deadlineMs?(input: z.output<Schema>): number
  /** For a tool whose plans have a `job`: what run_in_background does. */
  background?: string
  plan(call: Call<z.output<Schema>> & Target): Plan<Result> | Promise<Plan<Result>>
  /** What an agent reads: the conclusion first, in TEXT_LIMIT characters at most. */
  text(result: NoInfer<Result>, call: Context & { input: z.output<Schema> }): string | Promise<string>
  /** The path of a PNG for a model that can see. */
  image?(result: NoInfer<Result>): string | null
}

export type ToolDescription = Pick<
  Tool<z.ZodObject, unknown, unknown>,
  'name' | 'description' | 'input' | 'effect' | 'background' | 'text' | 'image'
>

type ToolProcedure<Schema extends z.ZodObject, Result> = TRPCMutationProcedure<{
  input: z.input<Schema>
  output: Result
  meta: { tool?: ToolDescription }
}>

export const serialParameter = z.string().min(1).optional().describe('From adb_devices, if there are several.')

type WithSerial = z.ZodObject<{ serial: typeof serialParameter }>

function toProcedure<Schema extends z.ZodObject, Result, Target extends { device: Device | null }>(
  definition: Tool<Schema, Result, Target>,
  resolve: (call: Call<z.output<Schema>>) => Promise<Target>,
): ToolProcedure<Schema, Result> {
  if (typeof definition.effect !== 'function' && !EFFECTS.includes(definition.effect)) {
    throw new Error(`${definition.name} declares no effect.`)
  }
  const built = procedure
    .meta({ tool: definition as ToolDescription })
    .input(definition.input.prefault({} as never) as z.ZodType)
    .mutation(({ ctx: { signal, ...context }, input }) =>
      context.services.calls.during(context, signal, (running) =>
        runCall({ definition, resolve, context, running, input: input as z.output<Schema> }),
      ),
    )
  // tRPC cannot infer through a generic schema; the types are those of `definition`.
  return built as unknown as ToolProcedure<Schema, Result>
}

function resolveDevice({ services, input, caller, signal }: Call<{ serial?: string }>): Promise<Device> {
  return services.devices.resolve(input.serial, caller.defaultSerial, signal)
}

export function tool<Schema extends z.ZodObject, Result>(
  definition: Tool<Schema, Result, { device: null }>,
): ToolProcedure<Schema, Result> {
  return toProcedure(definition, async () => ({ device: null }))
}

/** A tool that acts on one device. */
export function deviceTool<Schema extends WithSerial, Result>(
  definition: Tool<Schema, Result, { device: Device }>,
): ToolProcedure<Schema, Result> {
  return toProcedure(definition, async (call) => ({ device: await resolveDevice(call) }))
}

/** A tool that acts on one device for some inputs, and on none for others. */
export function maybeDeviceTool<Schema extends WithSerial, Result>(
  needsDevice: (input: z.output<Schema>) => boolean,
  definition: Tool<Schema, Result, { device: Device | null }>,
): ToolProcedure<Schema, Result> {
  return toProcedure(definition, async (call) => ({
    device: needsDevice(call.input) ? await resolveDevice(call) : null,
  }))
}
