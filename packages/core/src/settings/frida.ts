// The config's `frida` block. No message here repeats a value, which could be an address.
import { z } from 'zod'

const text = z.string().min(1)
const count = (least: number, most: number, usual: number): z.ZodDefault<z.ZodInt> =>
  z.int().min(least).max(most).default(usual)

const common = { alias: text.max(100), timeoutMs: z.int().min(0).max(600_000).optional() }

const device = z.discriminatedUnion('kind', [
  z.strictObject({ ...common, kind: z.literal('local') }),
  z.strictObject({ ...common, kind: z.literal('usb'), id: text.optional() }),
  z.strictObject({ ...common, kind: z.literal('id'), id: text }),
  z.strictObject({
    ...common,
    kind: z.literal('remote'),
    address: text,
    tokenEnv: text.regex(/^[A-Za-z_]\w*$/, "expected an environment variable's name").optional(),
    certificate: text.optional(),
    origin: text.optional(),
    keepaliveInterval: z.int().min(-1).optional(),
  }),
])

export type FridaDevice = z.output<typeof device>

const isDistinct = (values: readonly string[]): boolean => new Set(values).size === values.length

export const fridaSettingsSchema = z
  .strictObject({
    backend: z.enum(['node', 'python']).default('node'),
    // On Windows, python3 is a stub that opens the Store.
    pythonExecutable: text.default(process.platform === 'win32' ? 'python' : 'python3'),
    modulePath: text.optional(),
    capabilityProfile: z.enum(['discovery', 'templates', 'full']).default('discovery'),
    approvalMode: z.enum(['ask', 'allow', 'deny']).default('ask'),
    devices: z
      .array(device)
      .min(1)
      .refine((all) => isDistinct(all.map(({ alias }) => alias)), 'two have one alias')
      // Frida would use the first one's token for both.
      .refine((all) => isDistinct(all.flatMap((one) => ('address' in one ? one.address : []))), 'two have one address')
      .default([{ alias: 'usb', kind: 'usb' }]),
    defaultDevice: text.optional(),
    targetAllowlist: z.array(text).default([]),
    allowKill: z.boolean().default(false),
    operationTimeoutMs: count(100, 600_000, 30_000),
    maxSessions: count(1, 256, 4),
    maxScriptsPerSession: count(1, 256, 4),
    maxScriptBytes: count(1, 16 * 1024 * 1024, 262_144),
    eventBufferSize: count(1, 100_000, 1000),
    maxEventDataBytes: count(16, 16 * 1024 * 1024, 65_536),
  })
  .refine(({ devices, defaultDevice }) => devices.some(({ alias }) => alias === (defaultDevice ?? alias)), {
    path: ['defaultDevice'],
    error: 'is not among the aliases',
  })

export type FridaConfig = z.output<typeof fridaSettingsSchema>
