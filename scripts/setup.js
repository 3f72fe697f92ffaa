// Installs and builds whatever is out of date. Plain JavaScript, because it runs before Node 24 is installed.
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const PNPM = 'pnpm@12.31.0'
const INSTALLED = 'node_modules/.droiddeck-installed'
const BUILT = 'node_modules/.droiddeck-built'

// pnpm runs `prepare`, which is this script, at the end of the install that this script starts.
if (process.env.DROIDDECK_SETTING_UP) process.exit(0)
process.chdir(fileURLToPath(new URL('..', import.meta.url)))

/** @type {(path: string) => number} */
function lastChange(path) {
  const stats = statSync(path)
  if (!stats.isDirectory()) return stats.mtimeMs
  const children = readdirSync(path).filter((name) => name !== 'node_modules')
  return Math.max(stats.mtimeMs, ...children.map((name) => lastChange(join(path, name))))
}

/** @type {(stamp: string, inputs: string[]) => boolean} */
function isStale(stamp, inputs) {
  return !existsSync(stamp) || inputs.some((input) => lastChange(input) > lastChange(stamp))
}

/** @type {(command: string) => void} */
function run(command) {
  const PATH = join(process.cwd(), 'node_modules', '.bin') + delimiter + process.env.PATH
  // Progress goes to stderr, so that `npm pack` and `npm start` keep stdout for their result.
  const { status } = spawnSync(command, {
    shell: true,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, PATH, DROIDDECK_SETTING_UP: '1' },
  })
  if (status !== 0) {
    console.error(`Setup failed at: ${command}`)
    process.exit(status ?? 1)
  }
}

if (isStale(INSTALLED, ['pnpm-lock.yaml'])) {
  run(`npx -y ${PNPM} install --frozen-lockfile --config.confirmModulesPurge=false`)
  writeFileSync(INSTALLED, '')
}
if (!existsSync('dist') || isStale(BUILT, [INSTALLED, 'apps', 'packages', 'package.json', 'tsdown.config.ts'])) {
  run('node scripts/build-search-kernel.ts')
  run('tsdown --log-level warn')
  run('node apps/panel/node_modules/vite/bin/vite.js build apps/panel --logLevel warn')
  writeFileSync(BUILT, '')
}
