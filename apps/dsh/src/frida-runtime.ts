// DSH's row `frida-runtime`. It has frida-dsh-plugin's id, so a profile that configures that row still boots.
import { warn } from './host.ts'

export const name = 'frida-runtime'

export function apply(_host: unknown, row: unknown): void {
  if (Object.keys(Object(row)).length > 0)
    warn("this release has no Frida tools, so the frida-runtime row's config is not used.")
}
