import { button } from '../browser/fixtures.ts'
import { FridaWorld, NODE_STAND_IN } from '../frida/stand-in/world.ts'
import { converse } from './conversation.ts'
import { expect, test } from './fixtures.ts'

const NOTES = 'com.example.notes'
const BANK = 'com.example.bank'
const rowsFor = (config) => [{ id: 'frida-runtime', config: { modulePath: NODE_STAND_IN, ...config } }]
const handle = (text) => /(session|script)-\w{10}/.exec(text)?.[0] ?? text

test("both flows, with DSH's card for each step of the first", async ({ page, lab: { dsh: makeDsh, model } }) => {
  await using world = await FridaWorld.start()
  const app = world.phone.processes.get(world.phone.launch(NOTES))
  const dsh = makeDsh({ profile: 'web', env: world.env, rows: rowsFor({ capabilityProfile: 'full' }) })
  await converse(page, dsh)
  const allowed = async (tool, input, shown) => {
    const result = model.call(tool, input)
    await expect(page.getByText(shown)).toBeVisible()
    await button(page, 'Allow once').click()
    return result
  }

  const sessionId = handle(await allowed('frida_attach', { target: NOTES }, /Attach Frida to com\.example\.notes/))
  const source = 'rpc.exports = { add(a, b) { send({ a }); return a + b } }'
  const scriptId = handle(await allowed('frida_load_script', { sessionId, source }, /Load a script.*return a \+ b/s))
  const call = { scriptId, exportName: 'add', args: [20, 22] }
  expect(await allowed('frida_call_rpc', call, /Call add of/)).toBe('It returned: 42')
  expect(await model.call('frida_read_events', { scriptId, waitMs: 5000 })).toContain('#1 send: {"a":20}')
  expect(await model.call('frida_close', { sessionId })).toBe('Closed.')
  expect(app.sessions.size).toBe(0)

  dsh.configure({}, rowsFor({ capabilityProfile: 'templates', approvalMode: 'allow' }))
  await expect.poll(() => model.call('frida_list_devices')).toContain('The profile is templates')
  const spawned = { sessionId: handle(await model.call('frida_spawn', { program: BANK })) }
  const options = { module: 'libc.so.6', export: 'getppid' }
  const hook = handle(await model.call('frida_load_script', { ...spawned, template: 'trace-native', options }))
  expect(await model.call('frida_process_control', { ...spawned, action: 'resume' })).toMatch(/^Resumed/)
  expect(await model.call('frida_read_events', { scriptId: hook, cursor: 1, waitMs: 5000 })).toContain('"type":"call"')

  dsh.configure({}, rowsFor({ capabilityProfile: 'all' }))
  await expect.poll(() => model.call('frida_list_devices')).toMatch(/CONFIG_INVALID.*frida-runtime.*capabilityProfile/)
  await expect.poll(() => [...world.phone.processes.values()].some(({ sessions }) => sessions.size)).toBe(false)
  expect(await model.call('adb_devices')).toMatch(/^1 device/)
  await model.say('Done.')
})

test('nothing is left when a subagent ends, or the plugin is taken out', async ({
  page,
  lab: { dsh: makeDsh, model },
}) => {
  await using world = await FridaWorld.start()
  const app = world.phone.processes.get(world.phone.launch(NOTES))
  const rows = rowsFor({ capabilityProfile: 'full', approvalMode: 'allow' })
  const dsh = makeDsh({ profile: 'web', env: world.env, rows })
  await converse(page, dsh)
  const left = () => [world.phone.processes.size, app.sessions.size]
  const before = left()
  const startWork = async () => {
    const sessionId = handle(await model.call('frida_attach', { target: NOTES }))
    await model.call('frida_load_script', { sessionId, source: 'setTimeout(() => { for (;;); })' })
    await model.call('frida_spawn', { program: BANK })
    expect(left()).toEqual([before[0] + 1, 1])
  }

  await model.send(['subagent', { description: 'Inspect', prompt: 'Inspect the app.', run_in_background: false }])
  await startWork()
  await model.say('Inspected.')
  await expect.poll(left, { timeout: 15_000 }).toEqual(before)

  await startWork()
  dsh.configure({}, [...rows, { id: 'droiddeck', disabled: true }])
  await expect.poll(left, { timeout: 15_000 }).toEqual(before)
})
