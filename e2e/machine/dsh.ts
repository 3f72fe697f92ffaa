import { exec } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { cacheDir } from './debian.ts'

const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url))
const MANIFESTS = join(REPOSITORY, 'e2e/dsh/host')

async function run(command: string, cwd: string, env: NodeJS.ProcessEnv = {}): Promise<string> {
  const { stdout } = await promisify(exec)(command, { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 26 })
  return stdout.trim()
}

/** Gives the folder of its programs: `dsh`, and the `pnpm` that it runs. */
async function installDsh(): Promise<string> {
  const hash = createHash('sha256')
    .update(readFileSync(join(MANIFESTS, 'pnpm-lock.yaml')))
    .digest('hex')
  const folder = join(cacheDir, `dsh-${hash.slice(0, 12)}`)
  if (!existsSync(join(folder, 'installed'))) {
    mkdirSync(folder, { recursive: true })
    cpSync(MANIFESTS, folder, { recursive: true })
    const { dependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    await run(`npx -y pnpm@${dependencies.pnpm} install --frozen-lockfile`, folder)
    writeFileSync(join(folder, 'installed'), '')
  }
  return join(folder, 'node_modules', '.bin')
}

/** Installs the real DSH, and adds the packed tarball to both its profiles as a user would. It needs the registry. */
export async function prepareDsh(): Promise<{ env: NodeJS.ProcessEnv } & Disposable> {
  const programs = await installDsh()
  const folder = mkdtempSync(join(tmpdir(), 'droiddeck-dsh-'))
  const home = join(folder, 'home')
  const tarball = join(folder, await run(`npm pack --silent --pack-destination "${folder}"`, REPOSITORY))
  for (const profile of ['web', 'headless']) {
    const env = { PATH: programs + delimiter + process.env.PATH, DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1' }
    await run(`dsh plugin --profile ${profile} add "${tarball}"`, folder, env)
  }
  return {
    env: { DSH_PROGRAMS: programs, DSH_TEST_HOME: home },
    [Symbol.dispose]: () => rmSync(folder, { recursive: true, force: true }),
  }
}
