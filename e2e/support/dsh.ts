import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { closedPort } from './droiddeck.ts'
import type { ScriptedModel } from './scripted-model.ts'

export interface DshOptions {
  profile: 'web' | 'headless'
  /** The port of an adb server that the test started. */
  adbPort: number
  /** Of the `droiddeck` row. */
  config?: object
  /** Further entries of the profile's patch. */
  rows?: object[]
  env?: NodeJS.ProcessEnv
}

/** The real DSH with the packed plugin, in a home of its own. scripts/test.ts has prepared what it is made from. */
export class Dsh {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'dsh-')))
  readonly home = join(this.folder, 'home')
  readonly workspace = join(this.folder, 'project')
  /** All that it has printed. */
  output = ''
  readonly #options: DshOptions
  readonly #model: ScriptedModel
  #process: ChildProcess | null = null

  constructor(model: ScriptedModel, options: DshOptions) {
    this.#model = model
    this.#options = options
    const [prepared = '', own = ''] = [process.env.DSH_TEST_HOME ?? '', this.home].map((home) =>
      join(home, 'profiles', options.profile),
    )
    cpSync(prepared, own, { recursive: true, filter: (path) => path !== join(prepared, 'node_modules') })
    symlinkSync(join(prepared, 'node_modules'), join(own, 'node_modules'))
    mkdirSync(this.workspace)
    this.configure(options.config)
  }

  get pid(): number {
    return this.#process?.pid ?? 0
  }

  /** The latest that the plugin has printed. */
  get signInLink(): string {
    return this.output.match(/http\S+#launch=\w+/g)?.at(-1) ?? ''
  }

  /** A running DSH applies the row again. */
  configure(config: object = {}, rows = this.#options.rows ?? []): void {
    const { profile } = this.#options
    const patch = [{ id: 'droiddeck', config: { adbPath: join(this.folder, 'no-adb'), ...config } }, ...rows]
    // DSH's watcher may read a file that is written in place while it is empty, and then miss the rest.
    const draft = join(this.folder, 'patch.yml')
    writeFileSync(draft, JSON.stringify(patch))
    renameSync(draft, join(this.home, 'profiles', profile, 'cordis.patch.yml'))
  }

  /** Adds a plugin's folder as if it had been installed before DroidDeck. */
  addEarlierBundle(name: string, folder: string): void {
    const profile = join(this.home, 'profiles', this.#options.profile)
    const manifest = JSON.parse(readFileSync(join(profile, 'package.json'), 'utf8'))
    const { bundles } = manifest.dsh.profile
    bundles.splice(bundles.indexOf('droiddeck'), 0, name)
    writeFileSync(join(profile, 'package.json'), JSON.stringify(manifest))
    // The profile's own node_modules is shared between tests.
    mkdirSync(join(this.home, 'node_modules'), { recursive: true })
    symlinkSync(folder, join(this.home, 'node_modules', name))
  }

  /** Gives its exit code. */
  async runHeadless(): Promise<number> {
    return (await once(this.#start('--profile', 'headless', 'Work on the phone.'), 'close'))[0]
  }

  /** Gives its URL. */
  async serve(port?: number): Promise<string> {
    const printed = this.output.length
    const child = this.#start('web', '--no-open', '--port', String(port ?? (await closedPort())))
    return new Promise((resolve, reject) => {
      child.on('close', () => reject(new Error(`DSH ended: ${this.output}`)))
      child.stdout?.on('data', () => {
        const url = /dsh web: (\S+)\s/.exec(this.output.slice(printed))?.[1]
        if (url) resolve(url.replace(/\/$/, ''))
      })
    })
  }

  async stop(): Promise<void> {
    const child = this.#process
    if (child?.exitCode !== null || child.signalCode !== null) return
    child.kill()
    await once(child, 'exit')
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stop()
    rmSync(this.folder, { recursive: true, force: true })
  }

  #start(...args: string[]): ChildProcess {
    const programs = process.env.DSH_PROGRAMS ?? ''
    const env = {
      PATH: [programs, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter),
      HOME: this.folder,
      DSH_HOME: this.home,
      DSH_TELEMETRY_DISABLED: '1',
      DEEPSEEK_BASE_URL: this.#model.url,
      DEEPSEEK_API_KEY: 'test',
      ADB_SERVER_SOCKET: `tcp:127.0.0.1:${this.#options.adbPort}`,
      ...this.#options.env,
    }
    const child = spawn(join(programs, 'dsh'), args, { env, cwd: this.workspace, stdio: ['ignore', 'pipe', 'pipe'] })
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (data) => {
        this.output += data
      })
    }
    this.#process = child
    return child
  }
}
