import { expect, test } from 'vitest'
import { startWithPhone } from '../../../test/core.ts'
import { javaCrash, NOTES } from '../../../test/crashes.ts'
import { entry } from '../../../test/log.ts'
import { appRouter } from '../../index.ts'
import { profileLines } from './story-text.ts'

test('a summary marks what was refused, and has the notes on the crash and on its rows', async () => {
  const core = await startWithPhone({ approvalMode: 'deny' })
  await core.call('adb_crash_report')
  await core.call('adb_shell', { command: 'touch /sdcard/ran' })
  await expect(core.agent('adb_shell', { command: 'rm /sdcard/denied' })).rejects.toThrow()
  core.device.log(entry('opening the draft', { pid: 77, time: Date.now() }))
  core.device.log(javaCrash(77))
  const crashes = async () => (await core.call('adb_crash_report')).crashes
  await expect.poll(crashes).toHaveLength(1)
  const [{ id: crashId, issue: id }] = await crashes()
  await expect.poll(async () => (await core.call('adb_crash_history', { id })).story).not.toBeNull()
  const [{ cursor }] = (await core.call('adb_logcat', { keyword: 'opening' })).entries
  await core.agent('adb_annotate', { cursor, note: 'It starts here' })
  await core.agent('adb_annotate', { crashId, note: 'The draft is null' })

  const source = core.services.devices.bySerial('phone').id
  const markdown = await appRouter
    .createCaller(core.context)
    .issues.export({ source, crash: crashId, format: 'markdown' })
  expect(markdown).toMatch(/Versions: 2\.4\.0 \(412\) ×1.*Run: touch ….*Run: rm …/s)
  for (const text of [markdown, await core.agent('adb_crash_history', { id }, 'text')]) {
    expect(text.match(/\[refused, so it did not run\].*/g)).toEqual([expect.stringContaining('Run: rm')])
    expect(text).toContain(`on crash ${crashId}: The draft is null`)
    expect(text).toContain('opening the draft: It starts here')
  }
})

test("a summary's figures are of the run that crashed, and not of the leaking one before it", () => {
  const samples = Array.from({ length: 60 }, (_, index) => ({
    time: index * 500,
    cpu: null,
    ...(index < 50 ? { pid: 1, rssKb: 102_400 + index * 10_240 } : { pid: 2, rssKb: 51_200 }),
  }))
  const textOf = (pid, process = NOTES) =>
    profileLines({ profile: { samples } }, { pid, process, package: NOTES, time: '1970-01-01T00:00:30Z' }).join('\n')
  expect(textOf(1)).toContain('Memory grew steadily')
  expect(textOf(2)).toMatch(/^Of pid 2 only.*RSS: from 50 MB to 50 MB, 50 MB at most/s)
  expect(textOf(2)).not.toContain('Memory grew')
  expect(textOf(9, `${NOTES}:sync`)).toBe(textOf(2))
  expect(textOf(3)).toBe('It ended before it was sampled.')
})
