// Checks the rules in import-rules/. With paths on the command line, it lists only the faults that mention one.
import { globSync, readFileSync } from 'node:fs'
import manifest from '../package.json' with { type: 'json' }
import { findFaults } from './import-rules/faults.ts'
import { PICTURE_FILE } from './import-rules/picture.ts'

const paths = globSync(['{apps,packages}/*/src/**/*.{ts,tsx}', PICTURE_FILE])
const files = Object.fromEntries(paths.map((path) => [path.replaceAll('\\', '/'), readFileSync(path, 'utf8')]))
const wanted = process.argv.slice(2)
const faults = findFaults(files, Object.keys(manifest.dependencies)).filter(
  (fault) => wanted.length === 0 || wanted.some((path) => fault.includes(path)),
)
for (const fault of faults) console.error(fault)
console.log(`Checked ${paths.length} files. Faults: ${faults.length}.`)
process.exitCode = faults.length > 0 ? 1 : 0
