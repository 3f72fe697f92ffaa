// Reads DSH's row `frida-runtime`, which has frida-dsh-plugin's id so that its users' config carries over.
import { errorText } from '@droiddeck/core'
import { type Host, warn } from './host.ts'
import { replacedPluginsLoaded } from './replaced.ts'

export const name = 'frida-runtime'

/** A patch reaches the row of an id that was inserted last. While the older plugin is there, the settings are its own. */
async function start(host: Host, settings: object): Promise<void> {
  await replacedPluginsLoaded(host)
  const older = [...(host.get('loader')?.entries() ?? [])].find(({ options }) => options.id === name)
  if (older) await older.update(settings)
  else if ('config' in settings) warn("this release has no Frida tools, so the frida-runtime row's config is not used.")
}

/** `rows` are those of our group in cordis.patch.yml, as the user has patched them. */
export async function apply(host: Host, rows: unknown): Promise<void> {
  const { id: _id, name: _name, ...settings } = Object(Object(rows)[0])
  await start(host, settings).catch((error: unknown) => warn(`frida-runtime: ${errorText(error)}`))
}
