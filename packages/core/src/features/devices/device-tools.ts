import { z } from 'zod'
import type { Context } from '../../kernel/calls/context.ts'
import {
  type ToolProcedure,
  toolProcedure,
  type UnlistedCall,
  unlistedProcedure,
} from '../../kernel/calls/procedures.ts'
import type { Call, Tool } from '../../kernel/calls/tool.ts'
import type { AnyFeature, ServicesOf } from '../../kernel/feature.ts'
import type { Device } from './device.ts'
import { messages } from './messages.ts'
import type { DeviceService } from './service.ts'

export const serialParameter = z.string().min(1).optional().describe('From adb_devices, if there are several.')

type WithSerial = z.ZodObject<{ serial: typeof serialParameter }>

/** Stops a feature that lacks the devices among its needs from compiling. */
type WithDevices<Of extends AnyFeature> = ServicesOf<Of> extends { devices: DeviceService } ? Of : never

const timeoutAdvice = messages.checkDevice()

function devicesOf({ services }: Context): DeviceService {
  // WithDevices has proved this, which TypeScript cannot follow through a generic.
  return (services as Context<{ devices: DeviceService }>['services']).devices
}

function resolveDevice(call: Call<{ serial?: string }>): Promise<Device> {
  return devicesOf(call).resolve(call.input.serial, call.caller.defaultSerial, call.signal)
}

function historyKey(context: Context, device: Device): number | null {
  return devicesOf(context).historyKey(device)
}

/** For a tool that finds its device in a way of its own. */
export const deviceTargeting = { historyKey, timeoutAdvice }

/** Makes a feature's tools that act on one device. */
export function deviceToolOf<Of extends AnyFeature>(feature: Of & WithDevices<Of>) {
  return <Schema extends WithSerial, Result>(
    definition: Tool<Schema, Result, Device, ServicesOf<Of>>,
  ): ToolProcedure<Schema, Result> =>
    toolProcedure<Of, Schema, Result, Device>(feature, definition, {
      resolve: resolveDevice,
      historyKey,
      timeoutAdvice,
    })
}

/** Makes a feature's tools that act on one device for some inputs, and on none for others. */
export function maybeDeviceToolOf<Of extends AnyFeature>(feature: Of & WithDevices<Of>) {
  return <Schema extends WithSerial, Result>(
    needsDevice: (input: z.output<Schema>) => boolean,
    definition: Tool<Schema, Result, Device | null, ServicesOf<Of>>,
  ): ToolProcedure<Schema, Result> =>
    toolProcedure<Of, Schema, Result, Device | null>(feature, definition, {
      resolve: async (call) => (needsDevice(call.input) ? resolveDevice(call) : null),
      historyKey,
      timeoutAdvice,
    })
}

/** Makes a feature's unlisted calls that act on the device whose id the panel gives. */
export function panelDeviceCallOf<Of extends AnyFeature>(feature: Of & WithDevices<Of>) {
  return <Schema extends z.ZodObject<{ device: z.ZodString }>, Result>(
    call: UnlistedCall<Schema, Result, Device, ServicesOf<Of>>,
  ): ToolProcedure<Schema, Result> =>
    unlistedProcedure<Of, Schema, Result, Device>(feature, call, {
      resolve: async (planning) => devicesOf(planning).byId(planning.input.device),
      historyKey,
      timeoutAdvice,
    })
}
