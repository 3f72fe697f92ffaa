import { basename } from 'node:path'
import { FakeProcess, type ProcessFacts } from './process.ts'

const NO_SERVER = 'Unable to connect to remote frida-server'

interface FakeApp {
  identifier: string
  name: string
  hasIcon?: boolean
}

/** This computer, or with apps a phone. */
export class FakeDevice {
  readonly processes = new Map<number, FakeProcess>()
  readonly apps: FakeApp[]
  server: 'running' | 'missing' | 'other-version' | 'silent' = 'running'
  token: string | undefined
  /** Sees each operation first, and may hold it up. */
  intercept: ((op: string) => unknown) | null = null
  /** The pids that have run, as a suspended one has not. */
  readonly hasRun = new Set<number>()
  readonly spawned: { pid: number; argv: string[] | undefined }[] = []
  #lastPid = 5000

  constructor(apps: FakeApp[] = []) {
    this.apps = apps
  }

  start(facts: Omit<ProcessFacts, 'pid'> & { pid?: number }): number {
    const { pid = ++this.#lastPid } = facts
    this.processes.set(pid, new FakeProcess({ ...facts, pid }))
    if (!facts.isSuspended) this.hasRun.add(pid)
    return pid
  }

  /** A launcher app's main process has its label for a name. */
  launch(identifier: string, isSuspended = false): number {
    const app = this.apps.find((one) => one.identifier === identifier)
    if (!app) throw new Error(`Unable to find application with identifier '${identifier}'`)
    return this.start({ name: app.hasIcon === false ? identifier : app.name, applications: [identifier], isSuspended })
  }

  pidOf(identifier: string): number {
    const isMain = ({ facts }: FakeProcess): boolean =>
      Boolean(facts.applications?.includes(identifier)) && !facts.name.includes(':')
    return [...this.processes.values()].find(isMain)?.facts.pid ?? 0
  }

  get(pid: number): FakeProcess {
    const process = this.processes.get(pid)
    if (!process) throw new Error(`Unable to find process with pid ${pid}`)
    return process
  }

  spawn(program: string, argv: string[] | undefined): number {
    const isPath = program.startsWith('/')
    if (program.includes('missing')) throw new Error(`Unable to find executable at '${program}'`)
    if (!isPath && argv) throw new Error("The 'argv' option is not supported when spawning Android apps")
    if (!isPath && this.pidOf(program)) this.kill(this.pidOf(program))
    const pid = isPath ? this.start({ name: basename(program), isSuspended: true }) : this.launch(program, true)
    this.spawned.push({ pid, argv })
    return pid
  }

  resume(pid: number): void {
    this.get(pid).facts.isSuspended = false
    this.hasRun.add(pid)
  }

  kill(pid: number): void {
    this.get(pid).exit()
    this.processes.delete(pid)
  }

  loseSessions(reason: 'connection-terminated' | 'device-lost'): void {
    for (const process of this.processes.values()) process.endSessions(reason)
  }

  /** Over USB, Frida lists processes and apps without its server. */
  async connect(op: string, remote: { token?: string } | undefined): Promise<void> {
    await this.intercept?.(op)
    if (this.server === 'silent') await new Promise(() => undefined)
    if (this.server === 'other-version')
      throw new Error(
        'Unable to communicate with remote frida-server; please ensure that major versions match and that the remote Frida has the feature you are trying to use',
      )
    if (this.server === 'missing' && remote) throw new Error(NO_SERVER)
    if (this.server === 'missing' && op === 'spawn')
      throw new Error('Need Gadget to attach on jailed Android; its default location is: P')
    if (this.server === 'missing' && ['attach', 'kill'].includes(op)) throw new Error(`${NO_SERVER}: closed`)
    if (remote && remote.token !== this.token)
      throw new Error(remote.token ? 'Incorrect token' : 'Not authorized, authentication required')
  }
}
