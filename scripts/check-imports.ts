import { globSync, readFileSync } from 'node:fs'
import { parseSync } from 'oxc-parser'
import manifest from '../package.json' with { type: 'json' }
import { checkImport, type Import } from './import-rules.ts'

function importsOf(file: string): Import[] {
  const source = readFileSync(file, 'utf8')
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module
  return [
    ...staticImports.map(({ moduleRequest, start }) => ({
      specifier: moduleRequest.value,
      // With `import { type X }`, the module is still loaded.
      isTypeOnly: source.startsWith('import type ', start),
    })),
    ...staticExports
      .flatMap(({ entries }) => entries)
      .flatMap(({ moduleRequest, isType }) =>
        moduleRequest ? { specifier: moduleRequest.value, isTypeOnly: isType } : [],
      ),
    ...dynamicImports
      .filter(({ moduleRequest: { start } }) => source[start] === "'")
      .map(({ moduleRequest: { start, end } }) => ({
        specifier: source.slice(start + 1, end - 1),
        isTypeOnly: false,
      })),
  ].map((found) => ({ ...found, file }))
}

const files = globSync('{apps,packages}/*/src/**/*.{ts,tsx}')
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => !file.endsWith('.test.ts'))
const imports = files.flatMap(importsOf)
const faults = imports.flatMap((found) => {
  const reason = checkImport(found, Object.keys(manifest.dependencies))
  return reason ? `${found.file} imports ${found.specifier}: ${reason}.` : []
})
for (const fault of faults) console.error(fault)
console.log(`Checked ${imports.length} imports in ${files.length} files.`)
process.exitCode = faults.length > 0 || imports.length === 0 ? 1 : 0
