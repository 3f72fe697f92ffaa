import { existsSync } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { localServerAddress, parseHostPort, type ServerAddress } from '@droiddeck/adb'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import envPaths from 'env-paths'
import { z } from 'zod'
import { DroidDeckError, describeIssues, toDroidDeckError } from './error.ts'
import { fridaSettingsSchema } from './frida-config.ts'

const userFolders = envPaths('droiddeck', { suffix: '' })
export const USER_CONFIG_FOLDER = userFolders.config
const MAX_CONFIG_BYTES = 1024 * 1024

const text = z.string().min(1)
const serverAddress = z.string().transform((value, context) => {
  const { host, port } = parseHostPort(value) ?? {}
  if (host && port) return { host, port }
  context.addIssue(`expected host:port, not "${value}"`)
  return z.NEVER
})

const mode = z.enum(['ask', 'allow', 'deny'])
const modePerEffect = z.strictObject(
  { interact: mode.default('ask'), change: mode.default('ask') },
  'expected ask, allow, deny, or {interact, change} with one of them each',
)
const approvalMode = z.preprocess(
  (value) => (mode.safeParse(value).success ? { interact: value, change: value } : value),
  modePerEffect,
)

const portRange = z.union([z.string(), z.int()], 'expected a range such as 30000-50000').transform((value, context) => {
  const [, from, to = from] = /^(\d+)(?: *- *(\d+))?$/.exec(String(value)) ?? []
  const [first, last] = [Number(from), Number(to)]
  if (first >= 1 && first <= last && last <= 65535) return { first, last }
  context.addIssue(`expected a range such as 30000-50000, not "${value}"`)
  return z.NEVER
})

const settingsSchema = z.strictObject({
  adbPath: text.optional(),
  defaultSerial: text.optional(),
  adbServers: z.array(serverAddress).default([]),
  timeoutMs: z.int().min(100).max(3_600_000).default(30_000),
  approvalMode: approvalMode.prefault({}),
  disabledTools: z.array(text).default([]),
  capture: z.enum(['always', 'on-demand']).optional(),
  logBufferMb: z.int().min(4).max(1024).optional(),
  logBuffers: z
    .array(z.enum(['main', 'system', 'crash', 'radio', 'events', 'kernel']))
    .min(1)
    .default(['main', 'system', 'crash']),
  watchPackages: z.array(text).default([]),
  dataDir: text.optional(),
  baselineDir: text.optional(),
  reportDir: text.optional(),
  screenshotDir: text.optional(),
  keptApksMb: z.int().min(1).max(1_000_000).default(4096),
  loopback: z.strictObject({ enabled: z.boolean().optional(), ports: portRange.prefault('30000-50000') }).prefault({}),
  demo: z.boolean().default(false),
  frida: fridaSettingsSchema.prefault({}),
})

export type Settings = z.input<typeof settingsSchema>

/** Every setting with its default resolved. */
export interface Config
  extends Omit<Required<z.output<typeof settingsSchema>>, 'adbPath' | 'defaultSerial' | 'loopback'> {
  loopback: { enabled: boolean; ports: { first: number; last: number } }
  adbPath: string | null
  defaultSerial: string | null
  localAdbServer: ServerAddress
  onAndroid: boolean
}

/** Termux and proot report Linux, so the platform's name does not tell. */
function runsOnAndroid(env: NodeJS.ProcessEnv): boolean {
  return env.ANDROID_ROOT !== undefined || existsSync('/system/build.prop')
}

export function resolveConfig(settings: unknown, env: NodeJS.ProcessEnv, source = 'The config'): Config {
  const parsed = settingsSchema.safeParse(settings)
  if (!parsed.success) throw new DroidDeckError('CONFIG_INVALID', `${source}: ${describeIssues(parsed.error)}`)
  const given = parsed.data
  const onAndroid = runsOnAndroid(env)
  const dataDir = resolve(given.dataDir ?? userFolders.data)
  const baselineDir = resolve(given.baselineDir ?? dataDir)
  return {
    ...given,
    adbPath: given.adbPath ?? null,
    defaultSerial: given.defaultSerial ?? (env.ANDROID_SERIAL || null),
    capture: given.capture ?? (onAndroid ? 'on-demand' : 'always'),
    logBufferMb: given.logBufferMb ?? (onAndroid ? 32 : 256),
    dataDir,
    baselineDir,
    reportDir: resolve(given.reportDir ?? join(baselineDir, 'reports')),
    screenshotDir: resolve(given.screenshotDir ?? join(baselineDir, 'screenshots')),
    loopback: { enabled: given.loopback.enabled ?? onAndroid, ports: given.loopback.ports },
    localAdbServer: localServerAddress(env),
    onAndroid,
  }
}

/** A key with one of these names is a path, and one of the last two may also be a program's name. */
const PATH_KEY = /^(dataDir|baselineDir|reportDir|screenshotDir|modulePath|certificate|(adbPath|pythonExecutable))$/

function settingFrom(key: string, value: unknown, folder: string): unknown {
  if (Array.isArray(value)) return value.map((item) => settingFrom('', item, folder))
  if (value !== null && typeof value === 'object') return settingsFrom(value, folder)
  const [isPath, , mayBeProgram] = PATH_KEY.exec(key) ?? []
  const isText = typeof value !== 'string' || !isPath || value.startsWith('-----BEGIN')
  if (isText || (mayBeProgram && !/[\\/]/.test(value))) return value
  // The working folder is never consulted, since an agent or a cloned repository can write there.
  return resolve(folder, value.replace(/^~(?=$|[\\/])/, homedir()))
}

/** Settings as someone wrote them in a file in `folder`: an empty value is unset, and a path starts there. */
export function settingsFrom(document: unknown, folder: string): Record<string, unknown> {
  const entries = Object.entries(z.record(z.string(), z.unknown(), 'expected keys and values').parse(document ?? {}))
  return Object.fromEntries(
    entries.filter(([, value]) => value !== null).map(([key, value]) => [key, settingFrom(key, value, folder)]),
  )
}

async function readSettings(file: string): Promise<Record<string, unknown>> {
  const { parse } = await import('yaml')
  try {
    if ((await stat(file)).size > MAX_CONFIG_BYTES) throw new Error('a config file may have 1 MB at most.')
    // YAML reads JSON too. The parser takes a lone CR for part of a line, so a comment would swallow the file.
    const document: unknown = parse(legacyHookDecode(await readFile(file), 'utf-8').replace(/\r\n?/g, '\n'))
    return settingsFrom(document, dirname(file))
  } catch (cause) {
    const reason = toDroidDeckError(cause).message.split('\n')[0]?.replace(/:$/, '.')
    throw new DroidDeckError('CONFIG_INVALID', `${file}: ${reason}`, { cause })
  }
}

/** Flags win over the file, which is the one given or else the one in the user's config folder. */
export async function loadConfig(file: string | undefined, flags: Settings, env: NodeJS.ProcessEnv): Promise<Config> {
  const usual = ['config.yaml', 'config.yml', 'config.json'].map((name) => join(USER_CONFIG_FOLDER, name))
  const path = file === undefined ? usual.find((candidate) => existsSync(candidate)) : resolve(file)
  const givenFlags = Object.entries(flags).filter(([, value]) => value !== undefined)
  return resolveConfig({ ...(path ? await readSettings(path) : {}), ...Object.fromEntries(givenFlags) }, env, path)
}
