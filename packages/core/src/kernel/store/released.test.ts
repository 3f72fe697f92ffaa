// Each file in test/released is a store that the release of that name wrote, on the demo device.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { startCore, temporaryFolder } from '../../../test/core.ts'
import { appRouter } from '../../router.ts'

const RELEASED = join(import.meta.dirname, '../../../test/released')

test.each(readdirSync(RELEASED))(
  '%s opens with its ledger, crashes and stories, and takes what is new',
  async (name) => {
    const dataDir = temporaryFolder()
    writeFileSync(join(dataDir, 'droiddeck.db'), gunzipSync(readFileSync(join(RELEASED, name))))
    const { call, context, operations } = await startCore([], { dataDir, demo: true, capture: 'on-demand' })
    expect(operations().map(({ tool }) => tool)).toEqual(['adb_app', 'adb_operation_ledger'])
    const [issue] = (await call('adb_crash_history')).issues
    const { crash } = await call('adb_crash_history', { id: issue.id })
    expect([issue.count, crash.rootCause]).toEqual([4, 'java.lang.NullPointerException'])
    expect((await call('adb_device_report', { include: ['storage'] })).verdict).toBe('ok')
    const story = await appRouter.createCaller(context).crashes.story({ source: 'demo', crash: crash.id })
    expect([story.rows.length > 0, story.profile]).toEqual([true, null])
  },
)
