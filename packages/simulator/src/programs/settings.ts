// `settings` (SettingsCmd.java, and SettingsService.java from Android 8). All users share one set here.
import { API } from '@droiddeck/android'
import { startTool } from './java-tools.ts'
import { fail, lines, type Program, withVerbs } from './program.ts'

function withTable(act: (table: Map<string, string>, args: string[]) => string[]): Program {
  return ([name = '', ...args], { device }) =>
    lines(act(device.screen.settings.get(name) ?? fail(`Invalid namespace '${name}'`), args))
}

const verbs = withVerbs({
  get: withTable((table, [key = '']) => [table.get(key) ?? 'null']),
  list: withTable((table) => [...table].map(([key, value]) => `${key}=${value}`).sort()),
  put: withTable((table, [key, value]) => {
    if (key === undefined || value === undefined) fail('Bad arguments')
    table.set(key, value)
    return []
  }),
})

export const settings: Program = async (args, process) => {
  await startTool(API.android8, process)
  return verbs(args[0] === '--user' ? args.slice(2) : args, process)
}
