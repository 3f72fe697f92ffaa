import { sharedMessage } from '@droiddeck/android'
import { expect, test } from 'vitest'
import { phone, startCore } from '../../../test/core.ts'
import { bySystem, entry } from '../../../test/log.ts'
import { appRouter } from '../../index.ts'
import { agentIn } from '../../kernel/calls/caller.ts'

const byAdbd = (message) => entry(message, { tag: 'adbd', uid: 2000 })
const TYPED = [
  byAdbd("adbd service requested 'shell,v2,raw:login hunter2'"),
  byAdbd('the second line of a script: hunter2'),
  bySystem('START u0 {dat=notes://reset/hunter2 cmp=com.example.notes/.Main}', { level: 'W' }),
  bySystem('TaskInfo{capturedLink=https://example.com/?t=hunter2 id=1}'),
  bySystem('[0,1,2,com.example.notes/.Main,NULL,NULL,notes://reset/hunter2,0]', { tag: 'wm_create_activity' }),
]

async function withTypedInput() {
  const transport = phone('p')
  const logAll = () => {
    for (const one of [entry('plain'), ...TYPED]) transport.device.log({ ...one, time: Date.now() })
  }
  logAll()
  return { ...(await startCore([transport])), logAll }
}

test('a person reads and finds the commands and URLs that the device logged', async () => {
  const { call } = await withTypedInput()
  const { entries } = await call('adb_logcat', { keyword: 'hunter2' })
  expect(entries.map(({ message }) => message)).toEqual(TYPED.map(({ message }) => message))
})

test('an agent gets each of those entries, marked as cut', async () => {
  const { agent } = await withTypedInput()
  const { entries } = await agent('adb_logcat')
  expect(entries.filter(({ isCut }) => isCut).map(({ message }) => message)).toEqual([
    "adbd service requested 'shell,v2,raw:…",
    '…',
    'START u0 {dat=notes://reset… cmp=com.example.notes/.Main}',
    'TaskInfo{capturedLink=https://example.com… id=1}',
    '[0,1,2,com.example.notes/.Main,NULL,NULL,notes://reset…',
  ])
})

test.each([
  [{ keyword: 'hunter' }, 0],
  [{ filter: 'hunter[0-9]' }, 0],
  [{ filter: 'h.n.e.2' }, 0],
  [{ query: 'HUNTER' }, 0],
  [{ query: 'message~:r2' }, 0],
  [{ query: 'line~:r2' }, 0],
  [{ query: 'tag:adbd -message:hunter' }, 2],
  [{ keyword: 'notes://reset' }, 2],
  [{ keyword: 'reset… cmp' }, 1],
])("an agent's %j matches the text as it is cut, in earlier and later rows", async (input, total) => {
  const { agent, logAll } = await withTypedInput()
  expect((await agent('adb_logcat', input)).total).toBe(total)
  logAll()
  await expect.poll(async () => (await agent('adb_logcat', { tag: 'adbd' })).total).toBe(4)
  await expect.poll(async () => (await agent('adb_logcat', { tag: 'wm_create_activity' })).total).toBe(2)
  expect((await agent('adb_logcat', input)).total).toBe(2 * total)
})

test("an agent's job gives a cut entry, and says what the mark stands for", async () => {
  const { inBackground, workspace, logAll } = await withTypedInput()
  const output = await inBackground('adb_logcat', { tag: 'adbd' }, agentIn(workspace, null))
  logAll()
  await expect.poll(output).toContain('raw:… [… is a command or URL')
  expect(output()).not.toContain('hunter2')
})

test("an agent's wait neither matches nor gives what is cut", async () => {
  const { agent, logAll } = await withTypedInput()
  const { nextCursor: cursor } = await agent('adb_logcat')
  logAll()
  const wait = (pattern) => agent('adb_wait_for', { condition: 'logcat-pattern', pattern, cursor, timeoutMs: 1000 })
  expect((await wait('START u0')).entry.message).toContain('notes://reset… cmp=')
  expect((await wait('hunter2')).matched).toBe(false)
})

test("the row that an agent's note is pinned to comes back cut", async () => {
  const { agent } = await withTypedInput()
  const [{ cursor }] = (await agent('adb_logcat', { tag: 'adbd' })).entries
  expect((await agent('adb_annotate', { cursor, note: 'Here' })).pinnedTo).toMatch(/raw:…$/)
})

test("a health report's example of a warning is cut", async () => {
  const { agent } = await withTypedInput()
  expect(JSON.stringify(await agent('adb_device_report'))).toContain('dat=notes://reset… cmp=')
})

async function exported(request) {
  const { call, context, services } = await withTypedInput()
  await call('adb_logcat')
  const view = { device: services.devices.bySerial('p').id, query: '' }
  let text = ''
  for await (const chunk of await appRouter.createCaller(context).logs.export({ view, ...request })) text += chunk.text
  return text
}

test('lines that a person copies are whole', async () => {
  expect(await exported({ format: 'threadtime', isCopy: true })).toContain('login hunter2')
})

test.each(['threadtime', 'jsonl'])('an export as %s is cut', async (format) => {
  const text = await exported({ format })
  expect(text).toContain('dat=notes://reset… cmp=')
  expect(text).not.toContain('hunter2')
})

test.each([
  ['ActivityTaskManager', 'START u0 {dat=https://example.com/... cmp=a.b/.C}'],
  ['ActivityTaskManager', 'START u0 {dat=tel:xxx-xxx-xxxx cmp=a.b/.C}'],
  ['BroadcastQueue', 'Intent { act=android.intent.action.PACKAGE_ADDED dat=package:com.example.notes flg=0x10 }'],
  ['OkHttp', 'GET https://example.com/notes/7'],
  ['adbd', 'host-12: read thread spawning'],
])('%s: %s has no typed input, and stays whole', (tag, message) => {
  expect(sharedMessage(tag, message)).toBe(message)
})
