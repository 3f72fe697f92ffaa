import { fileURLToPath } from 'node:url'

/** A file that the build has put in dist/frida. Tests run this code from its source, and everything else from dist. */
export function assetPath(name: string): string {
  const folder = import.meta.url.endsWith('.ts') ? '../../../dist/frida/' : 'frida/'
  return fileURLToPath(new URL(folder + name, import.meta.url))
}
