import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { startWithPhone } from '../../../../test/core.ts'
import { entry } from '../../../../test/log.ts'
import { Subscriber } from '../store/subscriber.ts'

const never = new AbortController().signal

test('ordinary lines wake no subscriber of crash lines, until it asks to be up to date', async () => {
  const { call, device, services } = await startWithPhone()
  await call('adb_logcat')
  const { logs, devices } = services
  const source = logs.sourceOf(devices.bySerial('phone'))
  const batches = []
  const subscriber = new Subscriber(logs.store, source, { kinds: ['crashLines'] }, (batch) => batches.push(batch))
  onTestFinished(() => subscriber.close())
  await subscriber.reached(never)
  batches.length = 0
  for (let count = 0; count < 15; count++, await sleep(15)) device.log(entry('plain', { time: Date.now() }))
  expect(batches.length).toBeLessThan(5)
  const { endSeq } = await logs.store.waitUntil(source, 'confirmed', never)
  expect(await subscriber.reached(never, 1000)).toBe(true)
  expect(batches.at(-1).endSeq).toBe(endSeq)
})
