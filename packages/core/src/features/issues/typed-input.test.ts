import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { phone, startCore, temporaryFolder } from '../../../test/core.ts'
import { unzipped } from '../../../test/zip.ts'
import { appRouter } from '../../index.ts'

/** An issue whose story has the operation `touch /sdcard/mark`. */
const ISSUE = '51c3d36848'

test('a command in a story that 0.3.0 stored reaches the person, and no agent and no export', async () => {
  const dataDir = temporaryFolder()
  const released = readFileSync(join(import.meta.dirname, '../../../test/released/0.3.0.db.gz'))
  writeFileSync(join(dataDir, 'droiddeck.db'), gunzipSync(released))
  const { call, agent, context, services } = await startCore([phone('phone')], { dataDir })
  await call('adb_devices')
  const { crash, story } = await call('adb_crash_history', { id: ISSUE })
  const panel = appRouter.createCaller(context)
  const input = { source: services.devices.bySerial('phone').id, crash: crash.id }
  for (const own of [story, await panel.issues.story(input), await panel.timeline.story(input)]) {
    expect(JSON.stringify(own)).toContain('touch /sdcard/mark')
  }
  const shared = [
    await agent('adb_crash_history', { id: ISSUE }),
    await panel.issues.export({ ...input, format: 'markdown' }),
    await unzipped(await panel.issues.export({ ...input, format: 'zip', withOtherApps: true })),
  ]
  for (const text of shared.map((one) => JSON.stringify(one))) {
    expect(text).toContain('Run: touch …')
    expect(text).not.toContain('/sdcard/mark')
  }
})
