// Ruff on the Python worker and its stand-in. `--write` formats them.
import { globSync, readFileSync, writeFileSync } from 'node:fs'
import { PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-nodejs'

const settings = {
  'line-length': 120,
  'target-version': 'py39',
  lint: { select: ['E', 'F', 'W', 'B', 'ANN', 'SIM', 'UP'], ignore: ['ANN401'] },
}
const ruff = new Workspace(settings, PositionEncoding.Utf16)

const faults = globSync('{packages,e2e}/**/*.py', { exclude: ['**/node_modules'] }).flatMap((file) => {
  const source = readFileSync(file, 'utf8')
  const isWriting = process.argv.includes('--write')
  const formatted = ruff.format(source)
  if (isWriting) writeFileSync(file, formatted)
  const found: { code: string; message: string; start_location: { row: number } }[] = ruff.check(formatted)
  return [
    ...(isWriting || formatted === source ? [] : [`${file} is not formatted. Run npm run format.`]),
    ...found.map(({ code, message, start_location: { row } }) => `${file}:${row} ${code} ${message}`),
  ]
})
for (const fault of faults) console.error(fault)
process.exitCode = faults.length > 0 ? 1 : 0
