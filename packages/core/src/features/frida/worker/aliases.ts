// From an alias to what the worker needs to find the device. No message here holds an address, a serial or a token.

import { parseHostPort } from '@droiddeck/adb'
import type { DeviceSpec, Secrets } from '@droiddeck/frida'
import { DroidDeckError, toDroidDeckError } from '../../../kernel/error.ts'
import type { FridaConfig, FridaDevice } from '../../../settings/frida.ts'
import type { Config } from '../../../settings/settings.ts'
import type { DeviceService } from '../../devices/index.ts'
import { messages } from '../messages.ts'

export interface FridaEnvironment {
  config: Config
  env: NodeJS.ProcessEnv
  devices: DeviceService
}

export function findAlias({ devices, defaultDevice }: FridaConfig, wanted = defaultDevice): FridaDevice {
  const found = devices.find(({ alias }) => alias === (wanted ?? alias))
  if (found) return found
  const aliases = devices.map(({ alias }) => alias).join(', ')
  throw new DroidDeckError('DEVICE_NOT_FOUND', messages.noSuchAlias({ aliases }))
}

export function tokenVariables({ devices }: FridaConfig): string[] {
  return devices.flatMap((device) => (device.kind === 'remote' && device.tokenEnv) || [])
}

export function secretsOf(frida: FridaConfig, env: NodeJS.ProcessEnv): Secrets {
  const addresses = frida.devices.flatMap((device) => ('address' in device ? device.address : []))
  const others = frida.devices.flatMap((device) => [Object(device).id, Object(device).origin].filter(Boolean))
  return {
    everywhere: [...tokenVariables(frida).flatMap((name) => env[name] || []), ...addresses],
    inErrors: [...others, ...addresses.flatMap((address) => parseHostPort(address)?.host ?? [])],
  }
}

/** adb knows that two transports are one phone, and of a phone that Frida leaves out. Asking it also starts its server. */
async function usbSerial(
  { config, devices }: FridaEnvironment,
  defaultSerial: string | null,
  signal: AbortSignal,
): Promise<string | null> {
  if (config.demo) throw new DroidDeckError('DEVICE_UNSUPPORTED', messages.demoHasNoFrida())
  const device = await devices.resolve(undefined, defaultSerial, signal).catch((cause: unknown) => {
    signal.throwIfAborted()
    if (toDroidDeckError(cause).code !== 'MULTIPLE_DEVICES') return null
    throw new DroidDeckError('MULTIPLE_DEVICES', messages.severalDevices())
  })
  if (!device) return defaultSerial
  if (device.state === 'unauthorized' || device.state === 'offline' || device.state === 'disconnected')
    throw new DroidDeckError(device.unusable().code, messages.deviceUnusable({ state: messages[device.state]() }))
  const local = device.transports.find(({ server }) => server.name === 'local')
  if (local) return local.listed.serial
  throw new DroidDeckError('DEVICE_UNSUPPORTED', messages.notLocalAdb())
}

export async function specOf(
  environment: FridaEnvironment,
  device: FridaDevice,
  defaultSerial: string | null,
  signal: AbortSignal,
): Promise<DeviceSpec> {
  const waitMs = device.timeoutMs ?? 0
  if (device.kind === 'local') return { kind: 'local', waitMs }
  if (device.kind !== 'remote')
    return { kind: device.kind, waitMs, id: device.id ?? (await usbSerial(environment, defaultSerial, signal)) }
  const { address, tokenEnv, certificate, origin, keepaliveInterval } = device
  const token = tokenEnv && environment.env[tokenEnv]
  // The variable's name is not quoted, since someone may have given the token itself as tokenEnv.
  if (tokenEnv && !token) throw new DroidDeckError('CONFIG_INVALID', messages.tokenNotSet({ alias: device.alias }))
  return { kind: 'remote', waitMs, address, options: { token, certificate, origin, keepaliveInterval } }
}
