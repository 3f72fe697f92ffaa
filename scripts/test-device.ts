// A smoke test of Frida on a real target, through the tools. It attaches, and never starts or ends the app.
import { parseArgs } from 'node:util'
import {
  errorText,
  loadConfig,
  personAt,
  type Services,
  startServices,
  sweepLeftovers,
  tools,
} from '../packages/core/src/index.ts'

const { FRIDA_TARGET: target, FRIDA_PYTHON: python } = process.env
const { values: flags } = parseArgs({ options: { config: { type: 'string' }, 'data-dir': { type: 'string' } } })

async function smokeTest(services: Services): Promise<void> {
  const context = { services, caller: personAt('terminal', process.cwd(), services.config.defaultSerial) }
  const call = async (name: string, input: object = {}): Promise<Record<string, unknown>> => {
    const { result, text } = Object(
      await tools.call({ name, input, form: 'reply' }, context, new AbortController().signal),
    )
    console.log(`${name}: ${text.split('\n').slice(0, 3).join(' ')}`)
    return result
  }
  await call('frida_list_devices')
  const { sessionId, pid } = await call('frida_attach', { target })
  const { scriptId } = await call('frida_load_script', { sessionId, template: 'enumerate-modules' })
  const { result } = await call('frida_call_rpc', { scriptId, exportName: 'run', args: [0, 2] })
  if (!(Object(result).total > 0)) throw new Error('The process has no modules.')
  await call('frida_read_events', { scriptId })
  if (!(await call('frida_close', { sessionId })).confirmed) throw new Error('The target did not confirm the detach.')
  const { items } = await call('frida_enumerate', { kind: 'processes', query: String(pid) })
  if (!(items as { pid: number }[]).some((one) => one.pid === pid)) throw new Error('The target no longer runs.')
  console.log('Passed.')
}

try {
  if (!target) throw new Error('Set FRIDA_TARGET to the application id, name or pid of a process that is running.')
  const config = await loadConfig(flags.config, { dataDir: flags['data-dir'] }, process.env)
  // Your devices and your allowlist apply. Naming a target is the permission to attach to it.
  Object.assign(
    config.frida,
    { capabilityProfile: 'templates', allowKill: false },
    python && { backend: 'python', pythonExecutable: python },
  )
  const services = startServices({ config, env: process.env, demoServer: null, staysRunning: false, version: 'test' })
  sweepLeftovers(services)
  await smokeTest(services).finally(() => services.close())
} catch (error) {
  console.error(errorText(error).replace(/^INTERNAL: /, ''))
  process.exitCode = 1
}
