import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { tools } from '../../packages/core/src/index.ts'
import { entry } from '../support/entries.ts'
import { expect, test } from './fixtures.ts'

const TOUCH = { command: 'touch /sdcard/mark' }
const NOTES = 'com.example.notes'

/** Runs one turn, which has to end well for DSH too. */
async function turn(lab, options, script) {
  const dsh = lab.dsh({ profile: 'headless', ...options })
  const ended = dsh.runHeadless()
  await Promise.race([script(dsh), ended.then(() => Promise.reject(new Error(`DSH ended early: ${dsh.output}`)))])
  await lab.model.say('Finished.')
  expect([await ended, dsh.output]).toEqual([0, expect.stringContaining('Finished.')])
  return dsh
}

test('a tool call, coded errors, and a change that is refused because nobody can be asked', async ({ lab }) => {
  const { model, device } = lab
  const dsh = await turn(lab, {}, async () => {
    const ours = (await model.request()).tools.filter((tool) => /^(adb|frida)_/.test(tool.function.name))
    expect(ours).toHaveLength(tools.names.length)
    expect(JSON.stringify(ours).length).toBeLessThanOrEqual(32_000)
    expect(JSON.stringify(ours)).not.toMatch(/"(anyOf|minimum|minLength|pattern":"|\$schema)/)

    expect(await model.call('skill', { name: 'dsh-adb-crash-analysis' })).toContain('adb_watch_crash')
    expect(await model.call('adb_devices')).toBe('1 device.\nphone: device, Test Phone, Android 14.')
    expect(await model.call('adb_shell', { command: 'id', serial: 'other' })).toMatch(/^Error: DEVICE_NOT_FOUND: /)
    expect(await model.call('adb_logcat', { tail: 'many' })).toMatch(/^Error: ARGS_INVALID: tail: /)
    expect(await model.call('adb_logcat', { colour: 1 })).toMatch(/^Error: ARGS_INVALID: .*"colour"/)
    expect(await model.call('adb_logcat', '{"tail": ')).toMatch(/^Error: ARGS_INVALID: /)
    expect(await model.call('adb_shell', TOUCH)).toMatch(
      /^Error: APPROVAL_UNAVAILABLE: .*approvalMode: \{change: allow\}/,
    )
  })
  expect(device.storage.find('/sdcard/mark')).toBeUndefined()
  expect(existsSync(join(dsh.home, 'storages/droiddeck/operations.json'))).toBe(true)
})

test('a background log keeps its filters, gives each line once, counts what it drops, and can be killed', async ({
  lab,
}) => {
  const { model, device } = lab
  const log = (message, fields) => device.log(entry(message, { tag: 'Net', level: 'W', ...fields }))
  log('before the job')
  await turn(lab, {}, async () => {
    const started = await model.call('adb_logcat', { tag: 'Net', level: 'W', run_in_background: true })
    expect(started).toContain('logcat-1')
    /** All that the job says until a text has come. */
    const readUntil = async (text) => {
      let said = ''
      while (!said.includes(text))
        said += await model.call('job_output', { job_id: 'logcat-1', wait: true, timeout_ms: 100 })
      return said
    }
    log('too quiet', { level: 'I' })
    log('other tag', { tag: 'Db' })
    log('first')
    expect((await readUntil('first')).match(/(?<= Net: ).*|Db/g)).toEqual(['first'])
    log('second')
    expect(await readUntil('second')).not.toContain('first')

    for (let n = 1; n <= 4000; n++) log(`flood ${n} ${'x'.repeat(100)}`)
    await model.call('adb_wait_for', { condition: 'logcat-pattern', pattern: 'never', timeoutMs: 1000 })
    const flood = await readUntil('flood 4000 ')
    const dropped = [...flood.matchAll(/\[(\d+) entries were dropped/g)].reduce(
      (sum, [, count]) => sum + Number(count),
      0,
    )
    expect(dropped).toBeGreaterThan(0)
    expect(dropped + flood.match(/flood \d+/g).length).toBe(4000)

    await model.call('job_kill', { job_id: 'logcat-1' })
    log('after the kill')
    expect(await readUntil('killed')).not.toContain('after the kill')
  })
})

test('reads in one step run side by side', async ({ lab }) => {
  const { model, device } = lab
  // The line that the first call waits for is logged only once the second is running.
  const set = device.running.set.bind(device.running)
  device.running.set = (pid, process) => {
    if (process.line.includes('whoami')) device.log(entry('both'))
    return set(pid, process)
  }
  await turn(lab, {}, async () => {
    const nextCursor = /cursor (\S+)/.exec(await model.call('adb_logcat'))[1]
    const wait = { condition: 'logcat-pattern', pattern: 'both', cursor: nextCursor, timeoutMs: 20_000 }
    const [waited] = await model.callAll(['adb_wait_for', wait], ['adb_shell', { command: 'whoami' }])
    expect(waited).toMatch(/^Matched/)
  })
})

for (const inputModalities of [['text'], ['text', 'image']]) {
  test(`a model that takes ${inputModalities.join(' and ')} gets a screenshot only as it can`, async ({ lab }) => {
    const rows = [{ id: 'llm-deepseek', config: { models: [{ id: 'deepseek-v4-flash', inputModalities }] } }]
    await turn(lab, { rows }, async (dsh) => {
      await lab.model.call('adb_screenshot')
      const told = JSON.stringify((await lab.model.request()).messages)
      expect(told).toContain(join(dsh.home, 'storages/dsh-adb/screenshots'))
      expect(told.includes('data:image/png')).toBe(inputModalities.includes('image'))
    })
  })
}

test('under full access and in a subagent, a change says why DSH cannot ask', async ({ lab }) => {
  const { model } = lab
  await turn(lab, { env: { DSH_PERMISSION_MODE: 'danger-full-access' } }, async () => {
    expect(await model.call('adb_shell', TOUCH)).toMatch(/^Error: APPROVAL_UNAVAILABLE: .*full access.*approvalMode/)
  })
  await turn(lab, {}, async () => {
    await model.send(['subagent', { description: 'Touch', prompt: 'Touch the mark.', run_in_background: false }])
    expect(await model.call('adb_shell', TOUCH)).toMatch(/^Error: APPROVAL_UNAVAILABLE: .*subagent.*approvalMode/)
    await model.say('I could not.')
  })
  expect(lab.device.storage.find('/sdcard/mark')).toBeUndefined()
})

test("approvalMode allows changes on the device, and does not lift the agent's sandbox", async ({ lab }) => {
  const { model, device } = lab
  const pull = (localPath) =>
    model.call('adb_file', { operation: 'pull', devicePath: '/sdcard/Documents/Groceries.txt', localPath })
  const config = { approvalMode: 'allow' }
  await turn(lab, { config }, async (dsh) => {
    expect(await model.call('adb_app', { operation: 'clear', package: NOTES })).toMatch(/^Cleared/)
    expect(await pull('list.txt')).toContain(join(dsh.workspace, 'list.txt'))
    expect(await pull('../list.txt')).toMatch(/APPROVAL_UNAVAILABLE.*sandbox.*outside the workspace/)
    expect(existsSync(join(dsh.folder, 'list.txt'))).toBe(false)
  })
  expect(device.packages.installed.get(NOTES).hasData).toBe(false)
  await turn(lab, { config, env: { DSH_PERMISSION_MODE: 'read-only' } }, async (dsh) => {
    expect(await pull('list.txt')).toMatch(/APPROVAL_UNAVAILABLE.*read-only/)
    expect(existsSync(join(dsh.workspace, 'list.txt'))).toBe(false)
  })
})

test('a bad config does not take DSH down, and each call names the key', async ({ lab }) => {
  const dsh = await turn(lab, { config: { timeoutMs: 'soon' } }, async () => {
    expect(await lab.model.call('adb_devices')).toMatch(/^Error: CONFIG_INVALID: .*timeoutMs/)
  })
  expect(dsh.output).toMatch(/DroidDeck: .*timeoutMs/)
})
