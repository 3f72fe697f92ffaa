import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { apply } from '../../apps/dsh/src/plugin.ts'
import { adbServer, phone, temporaryFolder } from '../../packages/core/test/core.ts'

/** The jobs service as DSH 0.1.7 describes it: the owner is an id, and a job appends its output. */
export class LaterJobs {
  all = []

  start({ kind, owner, run }) {
    if (typeof owner !== 'string') throw new Error('owner must be an id')
    const job = { id: `${kind}-${this.all.length + 1}`, owner, output: '' }
    const append = (text) => {
      job.output += text
    }
    this.all.push(Object.assign(job, run({ append })))
    return job.id
  }

  kill(id, owner, why) {
    this.all.find((job) => job.id === id && job.owner === owner).cancel(why)
  }

  readAt() {
    throw new Error('Only DSH reads.')
  }
}

/** The plugin from source, in a host that has just what it is given. For what the real DSH cannot show. */
export async function plugIn(services = {}, config = {}) {
  const transport = phone('phone')
  const [home, adb] = [temporaryFolder(), await adbServer([transport])]
  vi.stubEnv('ADB_SERVER_SOCKET', `tcp:127.0.0.1:${adb.address.port}`)
  const [tools, listeners, cleanups] = [new Map(), {}, []]
  const host = {
    tools: { register: (tool) => tools.set(tool.name, tool) },
    get: (name) => ({ dshHomePath: () => home, ...services })[name],
    inject: (names, use) => names.every((name) => name in services) && use({ ...host, ...services }),
    effect: (start) => cleanups.unshift(start()),
    on: (event, listener) => Object.assign(listeners, { [event]: listener }),
  }
  const dispose = async () => {
    for (const cleanup of cleanups.splice(0)) await cleanup()
  }
  onTestFinished(dispose)
  await apply(host, { adbPath: join(home, 'no-adb'), ...config })

  const agent = (id) => {
    const self = { id, session: { header: { cwd: home }, requestHeader: () => undefined } }
    return {
      call: (name, input = {}) =>
        tools.get(name).execute(input, { name, callId: 'call', agent: self, signal: new AbortController().signal }),
      emit: (event) => listeners[event]({ agent: self }),
    }
  }
  return { tools, agent, dispose, device: transport.device }
}
