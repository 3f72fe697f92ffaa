// Reads and checks the settings, also against what only the router knows: which tools there are.

import { resolve } from 'node:path'
import { sentences } from '@droiddeck/messages'
import { configFault, readSettings, usersConfigFile } from './config-file.ts'
import { describeIssues } from './kernel/input/issues.ts'
import { knownKeys } from './kernel/input/known-keys.ts'
import { matchesPattern } from './kernel/policy/policy.ts'
import { tools } from './router.ts'
import { type Config, type Settings, settingsSchema, withDefaults } from './settings/settings.ts'

export function resolveConfig(settings: unknown, env: NodeJS.ProcessEnv, source = 'The config'): Config {
  const parsed = settingsSchema.safeParse(settings)
  if (!parsed.success) {
    const keys = knownKeys(parsed.error, settingsSchema)
    throw configFault(source, sentences(describeIssues(parsed.error), ...keys))
  }
  const config = withDefaults(parsed.data, env)
  // A misspelt name would leave on the tool that it was meant to turn off.
  const unknown = config.disabledTools.filter((pattern) => !tools.names.some((name) => matchesPattern(pattern, name)))
  if (unknown.length === 0) return config
  const problem = `no tool matches ${unknown.map((pattern) => JSON.stringify(pattern)).join(' or ')}`
  throw configFault(source, `disabledTools: ${problem}. The tools are ${tools.names.join(', ')}.`)
}

/** Flags win over the file, which is the one given or else the one in the user's config folder. */
export async function loadConfig(file: string | undefined, flags: Settings, env: NodeJS.ProcessEnv): Promise<Config> {
  const path = file === undefined ? usersConfigFile() : resolve(file)
  const givenFlags = Object.entries(flags).filter(([, value]) => value !== undefined)
  return resolveConfig({ ...(path ? await readSettings(path) : {}), ...Object.fromEntries(givenFlags) }, env, path)
}
