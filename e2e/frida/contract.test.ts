// What both workers do alike, through the tools.

import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { ending } from '../../packages/core/test/core.ts'
import { verbatim } from '../../packages/messages/src/index.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { BACKENDS, heartbeat, OPEN, startDevice, startFrida, timingOut } from './labs.ts'

const LIBC = 'libc.so.6'

describe.each(BACKENDS)('$name', (backend) => {
  async function attached(limits = {}) {
    const device = await startDevice(backend)
    const core = await startFrida({ ...OPEN, ...device.frida, ...limits }, device.env)
    const { agent } = core
    const { sessionId } = await agent('frida_attach', { target: device.pid })
    const load = async (input, session = sessionId) => {
      const loaded = await agent('frida_load_script', {
        sessionId: session,
        ...(typeof input === 'string' ? { source: input } : input),
      })
      const { scriptId } = loaded
      return {
        ...loaded,
        call: async (exportName, ...args) => (await agent('frida_call_rpc', { scriptId, exportName, args })).result,
        read: (more = {}, form = 'json') => agent('frida_read_events', { scriptId, ...more }, form),
      }
    }
    const workerPid = async () => (await core.services.frida.link.worker(new AbortController().signal)).worker.pid
    return { ...core, device, sessionId, load, workerPid }
  }

  test('attach, load, call, read and close', async () => {
    const { agent, device, sessionId, load } = await attached()
    expect((await agent('frida_list_devices')).devices).toMatchObject([{ alias: 'lab', state: 'ready' }])
    const listed = await agent('frida_enumerate', { kind: 'processes', query: String(device.pid) })
    expect(listed.items).toContainEqual({ pid: device.pid, name: 'perl', identifier: null, allowed: true })
    const script = await load(`
      send({ from: Process.id }, [1, 2, 3]); console.warn('naïve', 7); send()
      rpc.exports = { add: (a, b) => a + b, getUser: async () => ({ name: '张' }), snake_case() {}, bytes: () => new Uint8Array([255]).buffer }`)
    expect([
      await script.call('add', 2, 3),
      await script.call('getUser'),
      await script.call('snake_case'),
      await script.call('bytes'),
    ]).toEqual([5, { name: '张' }, null, { base64: '/w==' }])
    expect(await script.read({ cursor: script.nextCursor })).toMatchObject({
      events: [
        { seq: 1, type: 'send', payload: { from: device.pid }, data: 'AQID' },
        { seq: 2, type: 'log', level: 'warning', payload: 'naïve 7' },
        { seq: 3, type: 'send', payload: null },
      ],
      nextCursor: 3,
      droppedCount: 0,
    })
    expect(await agent('frida_close', { sessionId })).toEqual({ closed: true, confirmed: true })
    expect(await agent('frida_close', { sessionId })).toMatchObject({ closed: false })
    await expect(script.call('add')).rejects.toMatchObject({ code: 'HANDLE_NOT_FOUND' })
    expect(device.isAlive(device.pid)).toBe(true)
  })

  test('a line separator in a script, an event, an argument or a result arrives as it is', async () => {
    const script = await (await attached()).load("send('a\u2028b'); rpc.exports = { echo: (text) => text }")
    expect([await script.call('echo', 'c\u2029d'), (await script.read()).events[0].payload]).toEqual([
      'c\u2029d',
      'a\u2028b',
    ])
  })

  test('spawn, load and resume: the process waits for its hooks, and outlives the session', async () => {
    const { agent, device, load } = await attached()
    const { sessionId, pid } = await agent('frida_spawn', device.program)
    const trace = await load({ template: 'trace-native', options: { module: LIBC, export: 'getppid' } }, sessionId)
    expect([(await trace.read()).events.map(({ payload }) => payload.type), device.hasRun(pid)]).toEqual([
      ['hooked'],
      false,
    ])
    await agent('frida_process_control', { sessionId, action: 'resume' })
    const [{ payload }] = (await trace.read({ cursor: 1, waitMs: 10_000 })).events
    expect(payload).toMatchObject({
      type: 'call',
      target: `${LIBC}!getppid`,
      args: { length: 4 },
      result: expect.stringMatching(/^0x/),
    })
    await agent('frida_close', { sessionId })
    expect(device.isAlive(pid)).toBe(true)
    device.kill(pid)
  })

  test('errors are reported: of syntax, while loading, in an export, and later', async () => {
    const { load } = await attached({ maxScriptsPerSession: 1 })
    await expect(load('\nlet = ;')).rejects.toMatchObject({
      code: 'SCRIPT_FAILED',
      message: expect.stringContaining('line 2'),
    })
    const script = await load(`rpc.exports = { fail() { throw new TypeError('inside') }, big: () => 'x'.repeat(5e6) }
      setTimeout(() => { throw new Error('later') }, 200); const usesJava = typeof Java
      throw new Error('at the top')`)
    expect(script.error).toMatch(/at the top.*script\.js:3/s)
    await expect(script.call('fail')).rejects.toMatchObject({
      code: 'SCRIPT_FAILED',
      message: expect.stringContaining('TypeError: inside'),
    })
    await expect(script.call('absent')).rejects.toThrow("unable to find method 'absent'")
    await expect(script.call('big')).rejects.toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringContaining('limit of 4194304'),
    })
    expect((await script.read({ cursor: 1, waitMs: 5000 })).events).toMatchObject([
      { type: 'error', payload: { description: 'Error: later' } },
    ])
  })

  test('a script that uses Java has it, and only its own size counts', async () => {
    const { load } = await attached({ maxScriptBytes: 200 })
    const script = await load(
      "'use strict'\nrpc.exports = { probe() { return [Java.available, (function () { return this === undefined })()] } }",
    )
    expect(await script.call('probe')).toEqual([false, true])
    await expect(load(`//${'é'.repeat(100)}`)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' })
  })

  test('read plus dropped is what was sent, and oversized data is cut and marked', async () => {
    const { load } = await attached({ eventBufferSize: 50, maxEventDataBytes: 100 })
    const script = await load(`for (let n = 1; n <= 5000; n++) send(n)
      rpc.exports = { large() { send('é'.repeat(100)); send({ a: 'x'.repeat(200) }); send('ab', new ArrayBuffer(1000)) } }`)
    const first = await script.read({ limit: 20 })
    expect([first.droppedCount, first.events[0].payload, first.nextCursor]).toEqual([4950, 4951, 4970])
    expect(await script.read({ cursor: first.nextCursor })).toMatchObject({
      droppedCount: 0,
      events: { length: 30 },
      nextCursor: 5000,
    })
    await script.call('large')
    const [text, object, bytes] = (await script.read({ cursor: 5000 })).events
    expect([text, object]).toMatchObject([
      { payload: 'é'.repeat(50), truncated: true, originalBytes: 200 },
      { payload: `{"a":"${'x'.repeat(94)}`, truncated: true, originalBytes: 208 },
    ])
    expect([bytes.payload, atob(bytes.data).length, bytes.originalBytes]).toEqual(['ab', 98, 1002])
  })

  test('the enumerating templates page, and an option is never code', async () => {
    const { load, device } = await attached({ maxScriptsPerSession: 8 })
    const modules = await (await load({ template: 'enumerate-modules' })).call('run')
    expect(modules).toMatchObject({
      offset: 0,
      limit: 100,
      items: expect.arrayContaining([expect.objectContaining({ name: LIBC })]),
    })
    const exported = await load({ template: 'enumerate-exports', options: { module: LIBC } })
    const both = await exported.call('run', 0, 2)
    const second = await exported.call('run', 1)
    expect([both.truncated, both.total > 500, second.items.length, second.items[0]]).toEqual([
      true,
      true,
      100,
      both.items[1],
    ])
    await expect(exported.call('run', 0, 501)).rejects.toThrow('limit must be')
    const threads = await (await load({ template: 'enumerate-threads' })).call('run')
    expect(threads.items).toContainEqual({ id: device.pid, name: expect.any(String), state: expect.any(String) })
    const module = '"); send("ran"); ("'
    const odd = await load({ template: 'enumerate-exports', options: { module } })
    await expect(odd.call('run')).rejects.toThrow(`unable to find module '${module}'`)
    expect((await odd.read()).events).toEqual([])
    await expect((await load({ template: 'enumerate-java-classes' })).call('run')).rejects.toThrow('no Java VM')
  })

  test.each([
    [{ template: 'trace-native', options: { module: LIBC, export: 'environ' } }, 'not a function'],
    [{ template: 'trace-native', options: { module: 'libnone.so', export: 'open' } }, 'unable to find module'],
    [{ template: 'trace-java', options: { className: 'a.B', method: 'c' } }, 'no Java VM'],
  ])('%j says that it could not hook', async (input, reason) => {
    const script = await (await attached()).load(input)
    expect([script.error, (await script.read()).events[0].payload.type]).toEqual([
      expect.stringContaining(reason),
      'hook-failed',
    ])
  })

  test('a call that never answers times out or is cancelled, and the script stays usable', async () => {
    const { agent, load } = await attached()
    const { beat, isRunning } = heartbeat(false)
    const { scriptId, call } = await load(`rpc.exports = { never: () => new Promise(() => ${beat}), ping: () => 1 }`)
    expect(await timingOut(() => call('never'), isRunning)).toMatchObject({ code: 'TIMEOUT' })
    await expect(
      agent('frida_call_rpc', { scriptId, exportName: 'never' }, 'json', AbortSignal.timeout(100)),
    ).rejects.toThrow()
    expect(await call('ping')).toBe(1)
  })

  test('when the process ends, a call in flight and later ones say so, and the events can still be read', async () => {
    const { agent, device, sessionId, load } = await attached()
    const script = await load("rpc.exports = { never() { send('last'); return new Promise(() => {}) } }")
    const inFlight = ending(script.call('never'))
    await script.read({ waitMs: 5000 })
    device.kill(device.pid)
    const ended = { code: 'HANDLE_ENDED', message: expect.stringMatching(/process ended|connection to frida-server/) }
    expect(await inFlight).toMatchObject(ended)
    await expect(agent('frida_load_script', { sessionId, source: '1' })).rejects.toMatchObject(ended)
    expect(await script.read()).toMatchObject({ events: [{ payload: 'last' }], ended: expect.any(String) })
  })

  test('kill ends the process', async () => {
    const { agent, device, sessionId } = await attached()
    await agent('frida_process_control', { sessionId, action: 'kill' })
    await expect.poll(() => device.isAlive(device.pid)).toBe(false)
  })

  test('a released agent leaves no script, even one in a loop, and no suspended process', async () => {
    const { agent, device, load, services, workspace } = await attached()
    const ticking = heartbeat(false)
    const looping = heartbeat(!backend.lacksTerminate)
    const { pid } = await agent('frida_spawn', device.program)
    await load(ticking.source)
    await load(looping.source)
    await expect.poll(looping.isRunning).toBe(true)
    await services.release(`call:${workspace}`, verbatim('Its agent has ended.'))
    await expect
      .poll(() => [ticking.isRunning(), looping.isRunning(), device.isAlive(pid)])
      .toEqual([false, false, false])
    expect([device.hasRun(pid), device.isAlive(device.pid)]).toEqual([false, true])
  })

  test('a script that loops as it loads is given up on, and closing never waits for it', async () => {
    const { agent, sessionId, load } = await attached()
    const { beat, isRunning } = heartbeat(true)
    expect(await timingOut(() => load(`for (;;) ${beat}`), isRunning)).toMatchObject({ code: 'TIMEOUT' })
    if (!backend.lacksTerminate) expect(await (await load('rpc.exports = { ping: () => 1 }')).call('ping')).toBe(1)
    expect(await agent('frida_close', { sessionId })).toEqual({ closed: true, confirmed: !backend.lacksTerminate })
  })

  test.each([
    ['SIGKILL', 'it died with SIGKILL'],
    ['SIGSTOP', 'it hung'],
  ])(
    'a worker that gets %s is replaced, its handles say why, and what it had spawned is killed',
    async (signal, why) => {
      vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
      onTestFinished(() => vi.useRealTimers())
      const { agent, device, load, workerPid } = await attached()
      const script = await load('rpc.exports = { ping: () => 1 }')
      const { pid } = await agent('frida_spawn', device.program)
      process.kill(await workerPid(), signal)
      if (signal === 'SIGSTOP') vi.advanceTimersByTime(11_000)
      vi.useRealTimers()
      expect((await script.read({ waitMs: 20_000 })).ended).toContain(why)
      await expect(script.call('ping')).rejects.toMatchObject({
        code: 'HANDLE_ENDED',
        message: expect.stringContaining(why),
      })
      await expect.poll(() => device.isAlive(pid)).toBe(false)
      expect((await agent('frida_list_devices')).devices[0].state).toBe('ready')
    },
  )

  test('after kill -9 of the host, no script and no suspended process is left', async () => {
    const device = await startDevice(backend)
    await using deck = await DroidDeck.create({ settings: { frida: { ...OPEN, ...device.frida } } })
    Object.assign(deck.env, { PATH: process.env.PATH }, device.env)
    const { api, stop } = await deck.serve()
    const { sessionId } = await api.frida.attach.mutate({ target: device.pid })
    const { pid } = await api.frida.spawn.mutate(device.program)
    const looping = heartbeat(!backend.lacksTerminate)
    await api.frida.load.mutate({ sessionId, source: looping.source })
    await expect.poll(looping.isRunning).toBe(true)
    await stop('SIGKILL')
    await expect.poll(() => [looping.isRunning(), device.isAlive(pid)]).toEqual([false, false])
    expect([device.hasRun(pid), device.isAlive(device.pid)]).toEqual([false, true])
  })
})
