import { expect, test } from 'vitest'
import { ending, openPanel, startWithPhone } from '../../../test/core.ts'
import { fastTime } from '../../../test/fast-time.ts'

const STOP = { operation: 'stop', package: 'com.example.notes' }
const PULL = { operation: 'pull', devicePath: '/sdcard/Documents/Groceries.txt' }

test('a revoked grant stops the inputs that wait for their turn', async () => {
  fastTime()
  const core = await startWithPhone()
  const panel = openPanel(core)
  const sent = []
  core.device.intercept = async (command) => {
    if (!command.startsWith('input')) return
    sent.push(command)
    await expect.poll(() => core.operations({ outcomes: ['running'] })).toHaveLength(8)
    core.services.approvals.revoke(panel.grants[0]?.id)
  }
  const taps = Array.from({ length: 8 }, (_, x) => ending(core.agent('adb_input', { action: 'tap', x, y: 1 })))
  await expect.poll(() => panel.pending).toHaveLength(8)
  await panel.allow()
  const codes = (await Promise.all(taps)).map(({ code }) => code ?? 'ok')
  expect(sent).toHaveLength(1)
  expect(codes.sort()).toEqual([...Array(7).fill('APPROVAL_DENIED'), 'ok'])
  expect(core.operations({ outcomes: ['refused'] }).map(({ approval }) => approval)).toEqual(Array(7).fill('withdrawn'))
})

test('a grant that is revoked as soon as it is given stops the call that asked for it', async () => {
  const core = await startWithPhone()
  const panel = openPanel(core)
  const stopping = ending(core.agent('adb_app', STOP))
  await panel.allow()
  core.services.approvals.revokeAll(`call:${core.workspace}`)
  expect(await stopping).toMatchObject({ code: 'APPROVAL_DENIED', message: expect.stringContaining('revoked') })
})

test('a grant covers no pull, and allowing a pull grants nothing', async () => {
  const core = await startWithPhone()
  const panel = openPanel(core)
  const first = core.agent('adb_file', { ...PULL, localPath: 'first.txt' })
  expect(await panel.question()).toMatchObject({ tool: 'adb_file', givesGrant: false })
  await Promise.all([first, panel.allow()])
  expect(panel.grants).toEqual([])

  await Promise.all([core.agent('adb_app', STOP), panel.allow()])
  const second = ending(core.agent('adb_file', { ...PULL, localPath: 'second.txt' }))
  await panel.deny()
  expect(await second).toMatchObject({ code: 'APPROVAL_DENIED' })
})

test("the advice to choose another name is in the agent's error, and not in the person's prompt", async () => {
  const core = await startWithPhone({ approvalMode: { interact: 'allow' } })
  const localPath = core.file('taken.txt', '')
  const pull = () => ending(core.agent('adb_file', { ...PULL, localPath }))
  expect((await pull()).message).toContain('A new name would overwrite nothing')
  const panel = openPanel(core)
  const asked = pull()
  expect((await panel.question()).details[0].values).toEqual([`${localPath} exists already.`])
  await Promise.all([asked, panel.deny()])
})
