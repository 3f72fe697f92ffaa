import { expect, test } from 'vitest'
import { startWithPhone } from '../../../../test/core.ts'
import { fastTime } from '../../../../test/fast-time.ts'

test("a new time zone is taken up, also when the log's reader is the first to read the clock in it", async () => {
  fastTime()
  const { call, device, services } = await startWithPhone({ capture: 'on-demand' })
  await call('adb_devices')
  const phone = services.devices.bySerial('phone')
  device.properties['persist.sys.timezone'] = 'Asia/Shanghai'
  await phone.online.syncClock(new AbortController().signal)
  await expect.poll(() => phone.zone.name).toBe('Asia/Shanghai')
})
