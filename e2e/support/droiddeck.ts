import { type ChildProcess, execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import type { AppRouter, Settings } from '@droiddeck/core'
import { createTRPCClient, httpLink, type TRPCClient } from '@trpc/client'

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url))

/** A loopback port that was free a moment ago. */
export async function closedPort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

/** Each test has a new home, where DroidDeck's own cache of compiled code would always be empty. */
export const COMPILE_CACHE = { NODE_COMPILE_CACHE: join(REPOSITORY, 'node_modules/.cache/node') }

export interface Running {
  url: string
  pid: number
  api: TRPCClient<AppRouter>
  stop(signal?: NodeJS.Signals): Promise<number | null>
}

/** The built `droiddeck` command, with a home, a config and a data folder of its own. */
export class DroidDeck {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), 'droiddeck-')))
  readonly dataDir = join(this.home, 'data')
  readonly configFile = join(this.home, 'config.json')
  readonly env: NodeJS.ProcessEnv
  /** DROIDDECK_BIN runs the same tests on an installed tarball. */
  bin = process.env.DROIDDECK_BIN ?? join(REPOSITORY, 'bin', 'droiddeck.js')
  readonly #flags: string[]
  readonly #servers: ChildProcess[] = []

  /** `adbPort` is that of a server the test started. Without one there is no server, and no adb to start one. */
  static async create({ adbPort, settings = {} }: { adbPort?: number; settings?: Settings } = {}): Promise<DroidDeck> {
    return new DroidDeck(adbPort ?? (await closedPort()), settings)
  }

  private constructor(adbPort: number, settings: Settings) {
    const { home } = this
    this.env = {
      ...COMPILE_CACHE,
      PATH: home,
      HOME: home,
      USERPROFILE: home,
      SystemRoot: process.env.SystemRoot,
      ADB_SERVER_SOCKET: `tcp:127.0.0.1:${adbPort}`,
    }
    writeFileSync(this.configFile, JSON.stringify({ adbPath: join(home, 'no-adb'), ...settings }))
    this.#flags = ['--data-dir', this.dataDir, '--config', this.configFile]
  }

  /** Starts the command. Its stdin is open until the caller ends it. */
  start(...args: string[]): {
    child: ChildProcess
    ended: Promise<{ code: number | null; stdout: string; stderr: string }>
  } {
    const { promise: ended, resolve } = Promise.withResolvers<{ code: number | null; stdout: string; stderr: string }>()
    const options = { env: this.env, cwd: this.home, maxBuffer: 2 ** 28 }
    const child = execFile(process.execPath, [this.bin, ...this.#flags, ...args], options, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    )
    return { child, ended }
  }

  run(...args: string[]): ReturnType<DroidDeck['start']>['ended'] {
    return this.start(...args).ended
  }

  /** What `droiddeck call` prints, be it a result or an error. */
  async call(tool: string, input: object = {}, ...flags: string[]): Promise<Record<string, unknown>> {
    return JSON.parse((await this.run('call', tool, JSON.stringify(input), ...flags)).stdout)
  }

  async serve(...flags: string[]): Promise<Running> {
    const args = [this.bin, ...this.#flags, '--port', '0', ...(this.env.BROWSER ? [] : ['--no-open']), ...flags]
    const child = spawn(process.execPath, args, { env: this.env, stdio: ['ignore', 'pipe', 'inherit'] })
    this.#servers.push(child)
    for await (const line of createInterface(child.stdout)) {
      const url = new URL(line.slice(line.indexOf('http')))
      const headers = { authorization: `Bearer ${url.hash.replace('#token=', '')}` }
      const api = createTRPCClient<AppRouter>({
        links: [
          httpLink({
            url: `${url.origin}/trpc`,
            headers,
            transformer: { serialize: (value) => value, deserialize: (value) => value },
          }),
        ],
      })
      return { url: url.href, pid: child.pid ?? 0, api, stop: (signal) => end(child, signal) }
    }
    throw new Error('droiddeck ended without printing its URL.')
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#servers.map((server) => end(server)))
    rmSync(this.home, { recursive: true, force: true })
  }
}

async function end(child: ChildProcess, signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
  if (child.exitCode === null && child.signalCode === null) {
    child.kill(signal)
    await once(child, 'exit')
  }
  return child.exitCode
}
