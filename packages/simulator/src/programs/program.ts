import { DeviceZone } from '@droiddeck/android'
import type { SimulatedDevice } from '../device/device.ts'

export const SHELL_UID = 2000

export interface Process {
  device: SimulatedDevice
  pid: number
  signal: AbortSignal
  stdout(data: string | Uint8Array): Promise<void>
  stderr(text: string): Promise<void>
  /** All of its input, once that has ended. */
  stdin(): Promise<Buffer>
}

/** What it returns is printed. What it throws goes to stderr, and makes the exit code 1. */
export type Program = (args: string[], process: Process) => string | Promise<string>

export const lines = (rows: string[]): string => rows.map((row) => `${row}\n`).join('')
export const optionValues = (args: string[], flag: string): string[] =>
  args.filter((_, index) => args[index - 1] === flag)
export const zoneOf = ({ properties }: SimulatedDevice): DeviceZone =>
  new DeviceZone(properties['persist.sys.timezone'] ?? null, 0)

export function fail(message: string): never {
  throw new Error(message)
}

/** A program whose first argument names what it is to do. */
export function withVerbs(verbs: Record<string, Program>): Program {
  return ([verb = '', ...args], process) =>
    (Object.hasOwn(verbs, verb) ? verbs[verb] : undefined)?.(args, process) ??
    fail(`the demo device knows only: ${Object.keys(verbs).join(' ')}`)
}
