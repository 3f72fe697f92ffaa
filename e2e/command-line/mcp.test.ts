import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { makeApk } from '@droiddeck/simulator'
import { ElicitRequestSchema, ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { PNG } from 'pngjs'
import { describe, expect, onTestFinished, test } from 'vitest'
import { adbServer, phone } from '../../packages/core/test/core.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { McpAgent } from '../support/mcp.ts'

const TOUCH = { command: 'touch /sdcard/mark' }

describe.each(['running core itself', 'joining a running DroidDeck'])('droiddeck mcp, %s', (mode) => {
  async function start(capabilities = {}, settings = {}) {
    const transport = phone('phone')
    const stack = new AsyncDisposableStack()
    const adbPort = (await adbServer([transport])).address.port
    onTestFinished(() => stack.disposeAsync())
    const deck = stack.use(await DroidDeck.create({ adbPort, settings }))
    const server = mode.startsWith('joining') ? await deck.serve() : null
    const agent = stack.use(await new McpAgent(capabilities).connect(deck))
    const { device } = transport
    const isTouched = () => device.storage.find('/sdcard/mark') !== undefined
    const isSleeping = () => [...device.running.values()].some(({ line }) => line.includes('sleep'))
    return { deck, server, agent, device, isTouched, isSleeping }
  }

  test('lists the tools with annotations, calls them, and words errors by their code', async () => {
    const { agent, deck, server } = await start()
    const { tools } = await agent.client.listTools()
    const listed = JSON.parse((await deck.run('tools', '--json')).stdout)
    expect(tools.map(({ annotations: _, ...tool }) => tool)).toEqual(listed)
    expect(JSON.stringify(tools).length).toBeLessThanOrEqual(24_000)
    expect(Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations]))).toMatchObject({
      adb_devices: { readOnlyHint: true, destructiveHint: false },
      adb_shell: { readOnlyHint: false, destructiveHint: true },
    })
    expect(await agent.call('adb_devices')).toMatch(/^1 device\.\nphone: device/)
    expect(await agent.call('adb_logcat', { tail: 'many' })).toMatch(/^Error: ARGS_INVALID: tail: /)
    expect(await agent.call('adb_logcat', { run_in_background: true })).toMatch(
      /^Error: ARGS_INVALID: run_in_background/,
    )
    const [prompt] = (await agent.client.listPrompts()).prompts
    expect((await agent.client.getPrompt(prompt)).messages[0].content.text).toContain('adb_watch_crash')
    expect(await agent.call('adb_nothing')).toMatch(/^Error: TOOL_NOT_FOUND: /)
    expect(agent.stderr.includes('DroidDeck is running at http')).toBe(server === null)
  })

  test('a screenshot is an image, and an install reports progress', async () => {
    const { agent, deck } = await start({}, { approvalMode: 'allow' })
    const { content } = await agent.client.callTool({ name: 'adb_screenshot' })
    expect(PNG.sync.read(Buffer.from(content[1].data, 'base64')).height).toBeGreaterThan(100)
    writeFileSync(join(deck.home, 'app.apk'), await makeApk({ package: 'com.example.notes', versionCode: 413 }))
    const reports = []
    const onprogress = (report) => reports.push(report)
    expect(await agent.call('adb_install', { apk: 'app.apk' }, { onprogress })).toMatch(/^Installed/)
    expect(reports[0]).toMatchObject({ progress: 1, message: expect.stringMatching(/\w/) })
  })

  test('a cancelled call, and a client that leaves, end their commands on the device', async () => {
    const { agent, isSleeping } = await start({}, { approvalMode: 'allow' })
    const cancel = new AbortController()
    for (const [signal, end] of [
      [cancel.signal, () => cancel.abort()],
      [undefined, () => agent.client.close()],
    ]) {
      const call = agent.call('adb_shell', { command: 'sleep 100' }, { signal }).catch(() => 'ended')
      await expect.poll(isSleeping).toBe(true)
      await end()
      expect(await call).toBe('ended')
      await expect.poll(isSleeping).toBe(false)
    }
  })

  test('with no panel and no elicitation, a change fails closed', async () => {
    const { agent, isTouched } = await start()
    expect(await agent.call('adb_shell', TOUCH)).toMatch(/^Error: APPROVAL_UNAVAILABLE: .*cannot ask.*approvalMode/)
    // It was started in the home folder.
    expect(await agent.call('adb_screenshot', { localPath: '.profile' })).toMatch(/^Error: APPROVAL_UNAVAILABLE/)
    expect(isTouched()).toBe(false)
  })

  test('with no panel it asks by elicitation, and only a chosen yes allows', async () => {
    const { agent, isTouched } = await start({ elicitation: { form: {} } })
    const asked = []
    const answering = (answer) => {
      agent.client.setRequestHandler(ElicitRequestSchema, ({ params }) => asked.push(params.message) && answer)
      return agent.call('adb_shell', TOUCH)
    }
    expect(await answering({ action: 'decline' })).toMatch(/^Error: APPROVAL_DENIED/)
    expect(await answering({ action: 'accept', content: { allow: false, reason: 'Not now' } })).toMatch(
      /APPROVAL_DENIED.*Not now/,
    )
    expect(await answering({ action: 'accept', content: {} })).toMatch(/^Error: APPROVAL_/)
    expect(isTouched()).toBe(false)
    await answering({ action: 'accept', content: { allow: true } })
    expect(isTouched()).toBe(true)
    expect(asked[0]).toMatch(/\(phone\).*touch \/sdcard\/mark/s)
  })

  test("the client's first root is the workspace", async () => {
    const { agent, deck } = await start({ roots: {} }, { approvalMode: { interact: 'allow' } })
    const root = join(deck.home, 'project')
    mkdirSync(root)
    agent.client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(root).href }] }))
    const pull = (localPath) =>
      agent.call('adb_file', { operation: 'pull', devicePath: '/sdcard/Documents/Groceries.txt', localPath })
    expect(await pull('list.txt')).toContain(root)
    expect(await pull('../list.txt')).toMatch(/^Error: APPROVAL_UNAVAILABLE/)
    expect([root, deck.home].map((folder) => existsSync(join(folder, 'list.txt')))).toEqual([true, false])
  })

  test("another client's leaving costs nothing, and a server's is told and survived", async () => {
    const { agent: first, deck, server, isSleeping } = await start({}, { approvalMode: 'allow' })
    await first.call('adb_devices')
    await using second = await new McpAgent().connect(deck)
    const call = second.call('adb_shell', { command: 'sleep 3' })
    await expect.poll(isSleeping).toBe(true)
    await first.client.close()
    await server?.stop('SIGKILL')
    expect(await call).toMatch(server ? /^Error: SERVER_LOST/ : /^(?!Error)/)
    expect(await second.call('adb_devices')).toMatch(/^1 device/)
  })
})
