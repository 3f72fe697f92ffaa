import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { cacheDir } from './debian.ts'

const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url))
const MANIFESTS = join(REPOSITORY, 'e2e/dsh/host')

function run(command: string, cwd: string, env: NodeJS.ProcessEnv = {}): string {
  const options = { cwd, env: { ...process.env, ...env }, shell: true, encoding: 'utf8' } as const
  return execFileSync(command, { ...options, stdio: ['ignore', 'pipe', 'inherit'] }).trim()
}

/** Gives the folder of its programs: `dsh`, and the `pnpm` that it runs. */
function installDsh(): string {
  const hash = createHash('sha256')
    .update(readFileSync(join(MANIFESTS, 'pnpm-lock.yaml')))
    .digest('hex')
  const folder = join(cacheDir, `dsh-${hash.slice(0, 12)}`)
  if (!existsSync(join(folder, 'installed'))) {
    mkdirSync(folder, { recursive: true })
    cpSync(MANIFESTS, folder, { recursive: true })
    const { dependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    run(`npx -y pnpm@${dependencies.pnpm} install --frozen-lockfile`, folder)
    writeFileSync(join(folder, 'installed'), '')
  }
  return join(folder, 'node_modules', '.bin')
}

/** Installs the real DSH, and adds the packed tarball to both its profiles as a user would. It needs the registry. */
export function prepareDsh(): { env: NodeJS.ProcessEnv } & Disposable {
  const programs = installDsh()
  const folder = mkdtempSync(join(tmpdir(), 'droiddeck-dsh-'))
  const home = join(folder, 'home')
  const tarball = join(folder, run(`npm pack --silent --pack-destination "${folder}"`, REPOSITORY))
  for (const profile of ['web', 'headless']) {
    const env = { PATH: programs + delimiter + process.env.PATH, DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1' }
    run(`dsh plugin --profile ${profile} add "${tarball}"`, folder, env)
  }
  return {
    env: { DSH_PROGRAMS: programs, DSH_TEST_HOME: home },
    [Symbol.dispose]: () => rmSync(folder, { recursive: true, force: true }),
  }
}
