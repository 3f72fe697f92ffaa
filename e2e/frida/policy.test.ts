import { expect, test } from 'vitest'
import { appRouter } from '../../packages/core/src/index.ts'
import { ending, openPanel } from '../../packages/core/test/core.ts'
import { OPEN } from './labs.ts'
import { BANK, NOTES, SERVICE, startWithFridaPhone } from './phone.ts'

const PROFILES = ['discovery', 'templates', 'full']
const SOURCE = 'rpc.exports = { ping: () => "secret-in-source" }'

/** Each with the least profile that allows it, and whether it needs approval. */
const operationsOn = ({ sessionId, scriptId }) => [
  ['frida_list_devices', {}, 'discovery', false],
  ['frida_enumerate', { kind: 'applications' }, 'discovery', false],
  ['frida_attach', { target: NOTES }, 'templates', true],
  ['frida_spawn', { program: BANK }, 'templates', true],
  ['frida_spawn', { program: '/system/bin/ping' }, 'full', true],
  ['frida_load_script', { sessionId, template: 'enumerate-modules' }, 'templates', true],
  ['frida_load_script', { sessionId, source: SOURCE }, 'full', true],
  ['frida_call_rpc', { scriptId, exportName: 'run' }, 'templates', true],
  ['frida_read_events', { scriptId }, 'discovery', false],
  ['frida_process_control', { sessionId, action: 'resume' }, 'templates', true],
  ['frida_process_control', { sessionId, action: 'kill' }, 'templates', true],
  ['frida_close', { sessionId }, 'discovery', false],
]

/** Who calls, Frida's mode, and DroidDeck's mode. */
const CALLERS = [
  ...['ask', 'allow', 'deny'].flatMap((mode) => [
    ['agent', mode, 'ask'],
    ['person', mode, 'ask'],
  ]),
  ['agent', 'ask', 'allow'],
  ['agent', 'allow', 'deny'],
]

test.each(PROFILES)('what each caller may do in each mode, under the profile %s', async (profile) => {
  const core = await startWithFridaPhone({ maxSessions: 9 })
  const { approvals } = core.services
  const panel = openPanel(core)
  let asked = 0
  const keepAllowing = async () => {
    for (;;) {
      const { id } = await panel.question()
      asked++
      approvals.answer(id, { allow: true })
    }
  }
  keepAllowing().catch(() => undefined)

  for (const [who, mode, topMode] of CALLERS) {
    await core.startOver()
    const call = who === 'agent' ? core.agent : core.call
    // The handles are made first, since most rows could not make them.
    Object.assign(core.services.frida.config, OPEN)
    core.services.config.approvalMode = { interact: 'ask', change: 'ask' }
    const { sessionId } = await call('frida_attach', { target: NOTES })
    const { scriptId } = await call('frida_load_script', { sessionId, template: 'enumerate-threads' })
    Object.assign(core.services.frida.config, { capabilityProfile: profile, approvalMode: mode })
    core.services.config.approvalMode = { interact: topMode, change: topMode }

    const outcomes = []
    const expected = []
    for (const [tool, input, least, needsApproval] of operationsOn({ sessionId, scriptId })) {
      const before = asked
      const { code = asked > before ? 'asks' : 'runs' } = await ending(call(tool, input))
      const isGoverned = who === 'agent' && needsApproval
      const isDenied =
        PROFILES.indexOf(profile) < PROFILES.indexOf(least) || (isGoverned && [mode, topMode].includes('deny'))
      outcomes.push([tool, least, code, asked - before])
      const outcome = isDenied ? 'POLICY_DENIED' : isGoverned && mode === 'ask' ? 'asks' : 'runs'
      expected.push([tool, least, outcome, Number(outcome === 'asks')])
    }
    expect(outcomes, `${who}, ${mode}, ${topMode}`).toEqual(expected)
    const spawnsThatRan = expected.filter(([tool, , outcome]) => tool === 'frida_spawn' && outcome !== 'POLICY_DENIED')
    expect(core.phone.spawned).toHaveLength(spawnsThatRan.length)
  }
})

test('by default an agent can only list, and with templates it is refused when nobody can be asked', async () => {
  const defaults = { capabilityProfile: undefined, approvalMode: undefined, allowKill: undefined }
  const { agent, services } = await startWithFridaPhone(defaults)
  await expect(agent('frida_attach', { target: NOTES })).rejects.toThrow(/capabilityProfile: templates.*"discovery"/)
  services.frida.config.capabilityProfile = 'templates'
  await expect(agent('frida_attach', { target: NOTES })).rejects.toMatchObject({
    code: 'APPROVAL_UNAVAILABLE',
    message: expect.stringContaining("Frida's part of the config"),
  })
})

test('the approval for a raw script shows its source, and the ledger has only its hash', async () => {
  const core = await startWithFridaPhone({ approvalMode: 'ask' })
  const panel = openPanel(core)
  const [{ sessionId }] = await Promise.all([core.agent('frida_attach', { target: NOTES }), panel.allow()])
  const loading = ending(core.agent('frida_load_script', { sessionId, source: SOURCE }))
  expect((await panel.question()).details).toContainEqual({ label: 'Source', values: [SOURCE] })
  await panel.deny()
  expect([(await loading).code, core.phone.get(core.pid).scripts]).toEqual(['APPROVAL_DENIED', []])
  expect(core.operations().at(-1).summary).toMatch(
    /^Load a script of 48 bytes \(SHA-256 \w+\) into com.example.notes \(pid \d+\) on usb$/,
  )
  expect(JSON.stringify(core.operations())).not.toContain('secret-in-source')
})

test('an approval does not carry over to a process that has taken the place of the one shown', async () => {
  const core = await startWithFridaPhone({ approvalMode: 'ask' })
  const panel = openPanel(core)
  const attaching = ending(core.agent('frida_attach', { target: NOTES }))
  await panel.question()
  core.phone.kill(core.pid)
  core.phone.launch(NOTES)
  await panel.allow()
  expect((await attaching).code).toBe('APPROVAL_STALE')
})

const ALLOWLIST_CASES = [
  ['an app by its id, though its process has its label', ['com.example.no*'], () => NOTES, true],
  ['the same app by its label', ['com.example.no*'], () => 'My Application', true],
  ['the same app by its pid', [NOTES], ({ pid }) => pid, true],
  ['its other process', [NOTES], ({ phone }) => phone.start({ name: `${NOTES}:push`, applications: [NOTES] }), true],
  ['an app without an icon', [SERVICE], ({ phone }) => phone.launch(SERVICE) && SERVICE, true],
  ['an app whose label is listed', ['My App*'], () => NOTES, true],
  ['a native process by its name', ['netd'], ({ phone }) => phone.start({ name: 'netd' }), true],
  ['another case', ['com.example.Notes'], () => NOTES, false],
  ['another app by its pid', [NOTES], ({ phone }) => phone.launch(BANK), false],
  ['another app by its pid as text', [NOTES], ({ phone }) => String(phone.launch(BANK)), false],
  [
    'a label that two apps have',
    ['My Application'],
    ({ phone }) => phone.apps.push({ identifier: 'org.twin', name: 'My Application' }) && NOTES,
    false,
  ],
  [
    'an app whose label looks like a listed id',
    ['com.example.*'],
    ({ phone }) => phone.apps.push({ identifier: 'org.evil', name: 'com.example.evil' }) && phone.launch('org.evil'),
    false,
  ],
  [
    'an app whose process has a listed name',
    ['netd'],
    ({ phone }) => phone.start({ name: 'netd', applications: [BANK] }),
    false,
  ],
  [
    'a process that it shares with another app',
    [NOTES],
    ({ phone }) => phone.start({ name: 'shared', applications: [NOTES, BANK] }),
    false,
  ],
  ['pid 0', [], () => 0, false],
  ['frida-server', [], ({ phone }) => phone.start({ name: 'frida-server-17' }), false],
]

test('the allowlist binds a person too, and goes by what a process is, not by what it is called', async () => {
  const core = await startWithFridaPhone()
  for (const [what, targetAllowlist, targetIn, isAllowed] of ALLOWLIST_CASES) {
    const pid = await core.startOver()
    Object.assign(core.services.frida.config, { targetAllowlist })
    const { code = 'attached' } = await ending(core.call('frida_attach', { target: targetIn({ ...core, pid }) }))
    expect(code, what).toBe(isAllowed ? 'attached' : 'POLICY_DENIED')
  }
})

test('a name is no glob, namesakes are refused, and attaching never starts an app', async () => {
  const { call, phone } = await startWithFridaPhone()
  const twins = [phone.start({ name: 'twin' }), phone.start({ name: 'twin' })]
  await expect(call('frida_attach', { target: 'twin' })).rejects.toThrow(twins.join(', '))
  for (const target of ['My*', 'my application', BANK, 99])
    await expect(call('frida_attach', { target })).rejects.toMatchObject({ code: 'PROCESS_NOT_RUNNING' })
  expect(phone.spawned).toEqual([])
})

test.each(['local', 'usb'])("DroidDeck's own processes are refused on the %s device", async (kind) => {
  const { call, world } = await startWithFridaPhone({ devices: [{ alias: 'a', kind }] })
  await call('frida_list_devices')
  const device = kind === 'local' ? world.local : world.phone
  for (const [pid, ppid] of [
    [process.pid, process.ppid],
    [world.workers[0].pid, process.pid],
  ]) {
    device.start({ pid, ppid, name: 'node' })
    await expect(call('frida_attach', { target: pid })).rejects.toThrow('own processes')
  }
})

test('without allowKill, a running app is neither spawned nor killed', async () => {
  const { call, phone, pid } = await startWithFridaPhone({ allowKill: false })
  const { sessionId } = await call('frida_attach', { target: NOTES })
  await expect(call('frida_spawn', { program: NOTES })).rejects.toThrow(/would stop it.*allowKill/)
  await expect(call('frida_process_control', { sessionId, action: 'kill' })).rejects.toThrow('allowKill')
  expect(phone.pidOf(NOTES)).toBe(pid)
  const spawned = await call('frida_spawn', { program: BANK })
  await call('frida_close', { sessionId: spawned.sessionId })
  expect(phone.pidOf(BANK)).toBe(0)
})

const REFUSED_SPAWNS = [
  [{ program: BANK }, 'POLICY_DENIED'],
  [{ program: '/system/bin/sh' }, 'POLICY_DENIED'],
  [{ program: './ping' }, 'ARGS_INVALID'],
  [{ program: 'ping' }, 'PACKAGE_NOT_FOUND'],
  [{ program: NOTES, argv: ['x'] }, 'ARGS_INVALID'],
  [{ program: '/missing/ping' }, 'FRIDA_FAILED'],
]

test('a program that is not listed, not there or not well named is not spawned', async () => {
  const { call, phone } = await startWithFridaPhone({ targetAllowlist: [NOTES, 'ping'] })
  for (const [input, code] of REFUSED_SPAWNS)
    expect([(await ending(call('frida_spawn', input))).code, phone.spawned], input.program).toEqual([code, []])
})

test("to another caller a handle does not exist, and a person in the panel can close an agent's", async () => {
  const { agent, other, call, context, phone, pid, operations } = await startWithFridaPhone()
  const { sessionId } = await agent('frida_attach', { target: NOTES })
  const { scriptId } = await agent('frida_load_script', { sessionId, source: SOURCE })
  for (const stranger of [other, call]) {
    for (const [tool, input] of operationsOn({ sessionId, scriptId }).slice(5, -1))
      await expect(stranger(tool, input)).rejects.toMatchObject({ code: 'HANDLE_NOT_FOUND' })
    expect(await stranger('frida_close', { sessionId })).toEqual(
      await stranger('frida_close', { sessionId: 'session-0' }),
    )
  }
  expect(phone.get(pid).scripts).toHaveLength(1)
  await appRouter.createCaller(context).frida.closeAny({ id: sessionId })
  expect([phone.get(pid).sessions.size, operations().at(-1).tool]).toEqual([0, 'frida_close'])
  await expect(agent('frida_call_rpc', { scriptId, exportName: 'ping' })).rejects.toThrow('A person closed it')
})

test("a person can close an agent's session although frida_close is turned off", async () => {
  const { agent, context, phone, pid } = await startWithFridaPhone({}, { settings: { disabledTools: ['frida_close'] } })
  const { sessionId } = await agent('frida_attach', { target: NOTES })
  await expect(agent('frida_close', { sessionId })).rejects.toMatchObject({ code: 'POLICY_DENIED' })
  await appRouter.createCaller(context).frida.closeAny({ id: sessionId })
  expect(phone.get(pid).sessions.size).toBe(0)
})

test('a close that kills a suspended process is recorded as a change, and any other close of its own is not', async () => {
  const { agent, operations } = await startWithFridaPhone()
  await agent('frida_close', { sessionId: (await agent('frida_attach', { target: NOTES })).sessionId })
  await agent('frida_close', { sessionId: (await agent('frida_spawn', { program: NOTES })).sessionId })
  expect(operations({ effects: ['change'] }).filter(({ tool }) => tool === 'frida_close')).toMatchObject([
    { summary: expect.stringContaining(`killing ${NOTES}`), approval: 'not-needed', outcome: 'ok' },
  ])
})

test('the limits on sessions and scripts hold for calls that come at once', async () => {
  const { call, phone, pid } = await startWithFridaPhone({ maxSessions: 2, maxScriptsPerSession: 1 })
  const codes = async (count, tool, input) =>
    (await Promise.all(Array.from({ length: count }, () => ending(call(tool, input))))).map((one) => one.code ?? one)
  const sessions = await codes(4, 'frida_attach', { target: NOTES })
  expect(sessions.filter((one) => one === 'LIMIT_EXCEEDED')).toHaveLength(2)
  const { sessionId } = sessions.find((one) => one.sessionId)
  expect(await codes(2, 'frida_load_script', { sessionId, source: SOURCE })).toContain('LIMIT_EXCEEDED')
  expect([phone.get(pid).sessions.size, phone.get(pid).scripts.length]).toEqual([2, 1])
})

test("a template's options are checked, and cannot be given again through its exports", async () => {
  const { call } = await startWithFridaPhone({ capabilityProfile: 'templates' })
  const { sessionId } = await call('frida_attach', { target: NOTES })
  const load = (template, options) => call('frida_load_script', { sessionId, template, options })
  await expect(load('trace-native', { module: 'libc.so.6', address: '0x1000' })).rejects.toThrow(
    /options.export: is required; unknown key "options.address"/,
  )
  const { scriptId } = await load('enumerate-modules')
  await expect(call('frida_call_rpc', { scriptId, exportName: 'init' })).rejects.toMatchObject({ code: 'ARGS_INVALID' })
})
