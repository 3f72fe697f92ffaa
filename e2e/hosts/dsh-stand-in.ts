import { EventEmitter } from 'node:events'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { apply } from '../../apps/dsh/src/plugin.ts'
import { adbServer, phone, temporaryFolder } from '../../packages/core/test/core.ts'

/** The plugin from source, in a host that has just what it is given. For what the real DSH cannot show. */
export async function plugIn(services = {}, config = {}) {
  const transport = phone('phone')
  const home = temporaryFolder()
  const adb = await adbServer([transport])
  vi.stubEnv('ADB_SERVER_SOCKET', `tcp:127.0.0.1:${adb.address.port}`)
  const tools = new Map()
  const events = new EventEmitter().setMaxListeners(0)
  const cleanups = []
  const host = {
    tools: { register: (tool) => tools.set(tool.name, tool) && (() => tools.delete(tool.name)) },
    get: (name) => ({ dshHomePath: () => home, ...services })[name],
    inject: (names, use) => names.every((name) => name in services) && use({ ...host, ...services }),
    effect: (start) => cleanups.unshift(start()),
    on: (event, listener) => events.on(event, listener) && (() => events.off(event, listener)),
  }
  const dispose = async () => {
    for (const cleanup of cleanups.splice(0)) await cleanup()
  }
  onTestFinished(dispose)
  await apply(host, { adbPath: join(home, 'no-adb'), ...config })

  const agent = (id) => {
    const self = { id, session: { header: { cwd: home }, requestHeader: () => undefined } }
    return {
      id,
      call: (name, input = {}) =>
        tools.get(name).execute(input, { name, callId: 'call', agent: self, signal: new AbortController().signal }),
      emit: (event, fields) => events.emit(event, { agent: self, ...fields }),
    }
  }
  return { tools, agent, dispose, device: transport.device }
}
