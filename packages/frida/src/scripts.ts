import { readFile } from 'node:fs/promises'
import { assetPath } from './assets.ts'

const LEADING_COMMENTS = /^(?:#!.*)?(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)*/

/** The source of a template, as it was built. */
export function templateSource(name: string): Promise<string> {
  return readFile(assetPath(`templates/${name}.js`), 'utf8')
}

/**
 * From Frida 17 a script has no `Java` unless it brings the bridge. That goes on the script's first line, so that errors
 * keep their line numbers. A bundle from frida-compile, which starts with 📦, has brought its own.
 */
export async function withJavaBridge(source: string, fridaVersion: string): Promise<string> {
  if (Number.parseInt(fridaVersion, 10) < 17 || !/\bJava\b/.test(source) || source.startsWith('📦')) return source
  const bridge = await readFile(assetPath('java-bridge.js'), 'utf8')
  const directive = /^['"]use strict['"]/.test(source.replace(LEADING_COMMENTS, '')) ? "'use strict';" : ''
  return `${directive}Script.evaluate('/frida-java-bridge.js', ${JSON.stringify(bridge)});${source.replace(/^#!/, '//')}`
}
