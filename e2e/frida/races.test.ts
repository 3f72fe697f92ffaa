import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { openPanel } from '../../packages/core/test/core.ts'
import { FridaWorker } from '../../packages/frida/src/index.ts'
import { STAND_INS, startWorld } from './labs.ts'
import { BANK, NOTES, startWithFridaPhone as start } from './phone.ts'
import { FakeDevice } from './stand-in/device.ts'
import { NODE_STAND_IN } from './stand-in/world.ts'

const TOKEN = 'sesame-4711-secret'
const remote = (address) => ({ devices: [{ alias: 'bench', kind: 'remote', address, tokenEnv: 'TOKEN' }] })

async function loaded({ agent }, source) {
  const { sessionId } = await agent('frida_attach', { target: NOTES })
  return agent('frida_load_script', { sessionId, source })
}

describe.each(STAND_INS.slice(0, 2))('$name', (backend) => {
  test('a resume whose caller has gone still counts, so closing kills nothing', async () => {
    const { agent, phone } = await start({ allowKill: false }, { backend })
    const { pid, sessionId } = await agent('frida_spawn', { program: BANK })
    const cancel = new AbortController()
    phone.intercept = (op) => op === 'resume' && sleep(400, cancel.abort())
    await expect(
      agent('frida_process_control', { sessionId, action: 'resume' }, 'json', cancel.signal),
    ).rejects.toThrow()
    await agent('frida_close', { sessionId })
    expect([phone.hasRun.has(pid), phone.processes.has(pid)]).toEqual([true, true])
  })

  test('an approval does not pass to another phone behind the alias', async () => {
    const core = await start({ approvalMode: 'ask' }, { backend })
    const panel = openPanel(core)
    const other = new FakeDevice(core.phone.apps)
    const spawning = core.agent('frida_spawn', { program: BANK }).catch(({ code }) => code)
    await panel.question()
    core.world.usb.clear()
    core.world.usb.set('other', other)
    await panel.allow()
    expect([await spawning, other.spawned]).toEqual(['APPROVAL_STALE', []])
  })

  test('a value that is nested too deeply is left out, and one that is cut keeps no part of a token', async () => {
    const core = await start({ ...remote('192.0.2.1:27042'), maxEventDataBytes: 32 }, { backend, env: { TOKEN } })
    core.phone.token = TOKEN
    const source = `let deep = 0; for (let n = 0; n < 500; n++) deep = [deep]
      send(deep); send('x'.repeat(15) + '${TOKEN}'); rpc.exports = { deep: () => deep }`
    const { scriptId } = await loaded(core, source)
    const { events } = await core.agent('frida_read_events', { scriptId })
    expect(events.map(({ payload }) => payload)).toEqual([
      expect.stringContaining('nested'),
      `${'x'.repeat(15)}[hidden]`,
    ])
    await expect(core.agent('frida_call_rpc', { scriptId, exportName: 'deep' })).rejects.toMatchObject({
      code: 'SCRIPT_FAILED',
      message: 'A value is nested more than 200 deep, and was left out.',
      wording: { id: expect.stringMatching(/\.resultTooDeep$/) },
    })
  })
})

test('of two spawns of one app at once, the second needs allowKill', async () => {
  const { agent, other, phone } = await start({ allowKill: false })
  const ends = await Promise.allSettled([agent, other].map((call) => call('frida_spawn', { program: BANK })))
  expect(ends.map(({ reason }) => reason?.code).sort()).toEqual(['POLICY_DENIED', undefined])
  expect(phone.spawned).toHaveLength(1)
})

test('a suspended process that could not be killed is tried again, after a new config and at the exit', async () => {
  const { agent, phone, services } = await start()
  const first = await agent('frida_spawn', { program: BANK })
  phone.server = 'missing'
  services.frida.configure(services.frida.config)
  await agent('frida_list_devices')
  phone.server = 'running'
  await expect.poll(() => agent('frida_list_devices').then(() => phone.processes.has(first.pid))).toBe(false)

  const { pid, sessionId } = await agent('frida_spawn', { program: BANK })
  phone.server = 'missing'
  expect(await agent('frida_close', { sessionId })).toEqual({ closed: true, confirmed: false })
  phone.server = 'running'
  await services.frida.close()
  expect(phone.processes.has(pid)).toBe(false)
})

test("the ledger has a close that kills, and not a script's error", async () => {
  const core = await start()
  const { scriptId } = await loaded(core, 'rpc.exports = { fail() { throw new Error("hunter2") } }')
  await expect(core.agent('frida_call_rpc', { scriptId, exportName: 'fail' })).rejects.toThrow('hunter2')
  const { sessionId } = await core.call('frida_spawn', { program: BANK })
  await core.call('frida_close', { sessionId })
  expect(JSON.stringify(core.operations())).not.toContain('hunter2')
  expect(core.operations().at(-1).summary).toContain(`killing ${BANK}`)
})

test("a host named frida is still diagnosed, and a function's own 'use strict' stays its own", async () => {
  const core = await start(remote('frida:27042'), { env: { TOKEN } })
  core.phone.token = TOKEN
  expect((await loaded(core, "function f() {\n'use strict'\n}\ncount = 0 // Java")).error).toBeNull()
  core.phone.server = 'missing'
  expect((await core.agent('frida_list_devices')).devices[0].state).toBe('no-server')
})

test.runIf(process.platform === 'linux')('a worker that takes too much memory is closed', async () => {
  const worker = new FridaWorker({
    python: null,
    modulePath: NODE_STAND_IN,
    env: (await startWorld()).env,
    hangMs: 5000,
    maxResidentMb: 1,
    eventBufferSize: 1,
    maxEventDataBytes: 1,
    maxResultBytes: 1,
    onNotice: () => null,
    secrets: { everywhere: [], inErrors: [] },
  })
  expect(String(await worker.ended)).toContain('it took over 1 MB')
})
