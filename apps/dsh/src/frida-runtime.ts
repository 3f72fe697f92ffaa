// Reads DSH's row `frida-runtime`, which has frida-dsh-plugin's id so that its users' config carries over.
import { errorText } from '@droiddeck/core'
import { fridaRow, setFridaRow } from './frida-row.ts'
import { type Host, warn } from './host.ts'
import { replacedPluginsLoaded } from './replaced.ts'

export const name = 'frida-runtime'

/** A patch reaches the row of an id that was inserted last, which is ours. The older plugin needs its settings too. */
async function passOn(host: Host, settings: object): Promise<void> {
  await replacedPluginsLoaded(host)
  await [...(host.get('loader')?.entries() ?? [])].find(({ options }) => options.id === name)?.update(settings)
}

/** `rows` are those of our group in cordis.patch.yml, as the user has patched them. */
export async function apply(host: Host, rows: unknown): Promise<void> {
  const { id: _id, name: _name, ...settings } = Object(Object(rows)[0])
  host.effect(() => {
    setFridaRow(settings)
    return () => fridaRow() === settings && setFridaRow({})
  })
  await passOn(host, settings).catch((error: unknown) => warn(`frida-runtime: ${errorText(error)}`))
}
