// Reads DSH's row `frida-runtime`, which has frida-dsh-plugin's id so that its users' config carries over.
import { fridaRow, setFridaRow } from './frida-row.ts'
import type { Host } from './host.ts'

export const name = 'frida-runtime'

/** `rows` are those of our group in cordis.patch.yml, as the user has patched them. */
export function apply(host: Host, rows: unknown): void {
  const { config, disabled } = Object(Object(rows)[0])
  const settings = { config, disabled }
  host.effect(() => {
    setFridaRow(settings)
    return () => fridaRow() === settings && setFridaRow({})
  })
}
