import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { resolveConfig } from '../../packages/core/src/index.ts'
import { phone as adbPhone, ending } from '../../packages/core/test/core.ts'
import { STAND_INS, timingOut } from './labs.ts'
import { BANK, NOTES, startWithFridaPhone } from './phone.ts'
import { FakeDevice } from './stand-in/device.ts'

const ADDRESS = 'bench-7.example:27042'
const TOKEN = 'sesame-4711'
const REMOTE = { devices: [{ alias: 'bench', kind: 'remote', address: ADDRESS, tokenEnv: 'BENCH_TOKEN' }] }

describe.each(STAND_INS)('$name', (backend) => {
  test.each([
    ['missing', 'no-server', 'FRIDA_SERVER_UNAVAILABLE', 'Start frida-server'],
    ['other-version', 'version-mismatch', 'FRIDA_VERSION_MISMATCH', "install the server's version"],
    ['silent', 'silent', 'TIMEOUT', 'may be stuck'],
  ])(
    'a frida-server that is %s gives a diagnosis and an error with the next step',
    async (server, state, code, step) => {
      const { agent, phone } = await startWithFridaPhone({}, { backend })
      phone.server = server
      const call = (...request) => {
        phone.intercept = vi.fn()
        const isAsked = () => phone.intercept.mock.calls.length > 0
        return server === 'silent' ? timingOut(() => agent(...request), isAsked) : ending(agent(...request))
      }
      expect((await call('frida_list_devices')).devices).toMatchObject([
        { state, diagnosis: expect.stringContaining(step) },
      ])
      expect(await call('frida_attach', { target: NOTES })).toMatchObject({
        code,
        message: expect.stringContaining(step),
      })
    },
  )

  test('phones are seen again after adb has restarted, and a session on this computer stays', async () => {
    const devices = [
      { alias: 'usb', kind: 'usb' },
      { alias: 'here', kind: 'local' },
    ]
    const { call, world } = await startWithFridaPhone({ devices }, { backend })
    const { sessionId } = await call('frida_attach', { device: 'here', target: world.local.start({ name: 'perl' }) })
    world.adbEpoch++
    expect((await call('frida_enumerate', { kind: 'processes' })).items).toMatchObject([{ identifier: NOTES }])
    expect(await call('frida_load_script', { sessionId, source: '1' })).toMatchObject({ error: null })
  })

  test('a spawn or an attach whose caller has gone is undone when it ends', async () => {
    const { agent, phone, pid } = await startWithFridaPhone({}, { backend })
    const cancel = new AbortController()
    const gone = Promise.withResolvers()
    const waiting = new Set()
    phone.intercept = (op) => {
      if (op !== 'spawn' && op !== 'attach') return undefined
      if (waiting.add(op).size === 2) cancel.abort()
      return gone.promise
    }
    const cancelled = (tool, input) => ending(agent(tool, input, 'json', cancel.signal))
    const calls = Promise.all([
      cancelled('frida_spawn', { program: BANK }),
      cancelled('frida_attach', { target: NOTES }),
    ])
    await expect.poll(() => cancel.signal.aborted).toBe(true)
    gone.resolve()
    expect(await calls).toMatchObject([{ message: expect.any(String) }, { message: expect.any(String) }])
    await expect.poll(() => [phone.spawned.length, phone.pidOf(BANK), phone.get(pid).sessions.size]).toEqual([1, 0, 0])
  })

  test('a process that was suspended when the link dropped is killed when the device is back', async () => {
    const { agent, phone } = await startWithFridaPhone({}, { backend })
    const { sessionId, pid } = await agent('frida_spawn', { program: BANK })
    phone.server = 'missing'
    phone.loseSessions('connection-terminated')
    await expect(agent('frida_load_script', { sessionId, source: '1' })).rejects.toThrow(
      'connection to frida-server was lost',
    )
    phone.server = 'running'
    await expect.poll(async () => (await agent('frida_list_devices')) && phone.processes.has(pid)).toBe(false)
  })

  test('Java: 50,000 classes come in pages, and a trace has every overload, bounded arguments and exceptions', async () => {
    const { agent } = await startWithFridaPhone({ capabilityProfile: 'templates' }, { backend })
    const { sessionId } = await agent('frida_spawn', { program: NOTES })
    const load = async (template, options) =>
      (await agent('frida_load_script', { sessionId, template, options })).scriptId
    const page = { scriptId: await load('enumerate-java-classes'), exportName: 'run' }
    expect((await agent('frida_call_rpc', { ...page, args: [49_990, 500] })).result).toMatchObject({
      total: 50_000,
      items: { length: 10 },
      truncated: false,
    })
    expect(await agent('frida_call_rpc', page, 'text')).toMatch(/^1 to 100 of 50000\.\n.*\nGo on with offset 100\.$/s)

    const scriptId = await load('trace-java', { className: `${NOTES}.Editor`, method: 'save' })
    await agent('frida_process_control', { sessionId, action: 'resume' })
    const payloads = async () =>
      (await agent('frida_read_events', { scriptId, limit: 3 })).events.map(({ payload }) => payload)
    await expect.poll(payloads).toMatchObject([
      { type: 'hooked', overloads: [`${NOTES}.Editor.save(java.lang.String)`, `${NOTES}.Editor.save(int, [B)`] },
      { args: [`${'x'.repeat(256)}… (1000 characters)`], result: true },
      { args: [7, expect.stringMatching(/^\[0, 0.* 100 in all\]$/)], exception: 'java.io.IOException: disk full' },
    ])
  })

  test("a remote device's address and token reach no result, error, file or child process", async () => {
    const { agent, world, phone, dataDir, services } = await startWithFridaPhone(REMOTE, {
      backend,
      env: { BENCH_TOKEN: TOKEN },
    })
    const said = [await agent('frida_list_devices')]
    phone.token = TOKEN
    const { sessionId } = await agent('frida_attach', { target: NOTES })
    // As an app might hold them, and a script come across them.
    const source = `const both = ['${ADDRESS}', '${TOKEN}']; send({ both }); console.log(both); rpc.exports = { get: () => both, fail() { throw new Error(both) } }`
    const { scriptId } = await agent('frida_load_script', { sessionId, source })
    for (const exportName of ['get', 'fail']) said.push(await ending(agent('frida_call_rpc', { scriptId, exportName })))
    said.push(
      await agent('frida_read_events', { scriptId }),
      await ending(agent('frida_enumerate', { kind: 'processes', device: ADDRESS })),
    )
    world.nextError = `Error resolving “bench-7.example” with ${TOKEN}`
    said.push(await ending(agent('frida_attach', { target: NOTES })))
    expect(said).toMatchObject([
      { devices: [{ state: 'unauthorized' }] },
      { result: ['[hidden]', '[hidden]'] },
      { code: 'SCRIPT_FAILED' },
      {},
      { code: 'DEVICE_NOT_FOUND' },
      { code: 'FRIDA_FAILED' },
    ])
    await services.close()
    const files = readdirSync(dataDir, { withFileTypes: true }).filter((entry) => entry.isFile())
    const everything = JSON.stringify([
      said,
      world.workers,
      files.map(({ name }) => readFileSync(join(dataDir, name), 'latin1')),
    ])
    expect(everything).not.toMatch(/bench-7|sesame/)
  })
})

test('usb means the default serial or the only device, and never guesses', async () => {
  const transports = [adbPhone('phone'), adbPhone('192.168.1.9:5555')]
  const { call, callAs, context, world } = await startWithFridaPhone({}, { transports })
  const other = new FakeDevice([{ identifier: 'org.other', name: 'Other' }])
  world.usb.set('192.168.1.9:5555', other)
  const refusal = await ending(call('frida_enumerate', { kind: 'applications' }))
  expect([refusal.code, refusal.message.includes('192.168')]).toEqual(['MULTIPLE_DEVICES', false])
  const withDefault = callAs({ ...context.caller, defaultSerial: '192.168.1.9:5555' })
  expect((await withDefault('frida_enumerate', { kind: 'applications' })).items).toMatchObject([
    { identifier: 'org.other', pid: null },
  ])
})

test('with --demo, usb is never a real phone', async () => {
  const { call } = await startWithFridaPhone({}, { settings: { demo: true } })
  await expect(call('frida_attach', { target: NOTES })).rejects.toThrow('The demo device has no Frida')
})

test.each([
  [
    { devices: [{ alias: 'a', kind: 'remote', address: ADDRESS, token: TOKEN }] },
    'unknown key "frida.devices.0.token"',
  ],
  [{ devices: [{ alias: 'a', kind: 'remote' }] }, 'address: is required'],
  [{ devices: ['a', 'b'].map((alias) => ({ alias, kind: 'remote', address: ADDRESS })) }, 'two have one address'],
  [{ defaultDevice: 'b' }, 'defaultDevice: is not among the aliases'],
  [{ capabilityProfile: 'all' }, 'frida.capabilityProfile'],
])('the config %j is refused, without repeating a secret', (frida, cause) => {
  expect(() => resolveConfig({ frida }, {})).toThrow(cause)
  expect(() => resolveConfig({ frida }, {})).not.toThrow(/bench-7|sesame/)
})

test("an agent's text folds repeats, and its cursor skips nothing", async () => {
  const { agent } = await startWithFridaPhone()
  const { sessionId } = await agent('frida_attach', { target: NOTES })
  const source =
    "for (let n = 0; n < 50; n++) send('same'); for (let n = 0; n < 100; n++) send(n + ' ' + 'x'.repeat(300))"
  const { scriptId } = await agent('frida_load_script', { sessionId, source })
  let cursor = 0
  let all = ''
  while (cursor < 150) {
    const text = await agent('frida_read_events', { scriptId, cursor }, 'text')
    all += text
    cursor = Number(/cursor (\d+)\.$/.exec(text)[1])
  }
  expect(all).toContain('#1 send: same [×50]')
  expect(all.match(/(?<=send: )\d+/g).map(Number)).toEqual(Array.from({ length: 100 }, (_, index) => index))
})
