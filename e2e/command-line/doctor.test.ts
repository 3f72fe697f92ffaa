import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { adbServer, phone } from '../../packages/core/test/core.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { entry } from '../support/entries.ts'

/** The check of a live log reads 4 KB, or else waits for 3 s. */
function usedPhone(serial) {
  const transport = phone(serial)
  for (let n = 0; n < 100; n++) transport.device.log(entry('a line of the usual length, more or less'))
  return transport
}

async function doctorWith(...phones) {
  const deck = await DroidDeck.create({ adbPort: (await adbServer(phones)).address.port })
  onTestFinished(() => deck[Symbol.asyncDispose]())
  return { home: deck.home, doctor: (...flags) => deck.run('doctor', '--device', ...flags) }
}

test('the demo device passes', async () => {
  const { doctor } = await doctorWith()
  expect(await doctor('--demo', '--thaw')).toMatchObject({ code: 0, stdout: expect.stringMatching(/works +PSS/) })
})

test('a failure exits with 1, and the report says where without the serial', async () => {
  const broken = usedPhone('SERIAL4711')
  broken.device.intercept = (line) => (line.startsWith('df') ? 'Filesystem Size\n' : undefined)
  const { doctor, home } = await doctorWith(broken, phone('other'))
  expect(await doctor('--serial', 'SERIAL4711', '--report', 'out/report.json')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/FAILS +Storage/),
  })
  const text = readFileSync(join(home, 'out/report.json'), 'utf8')
  expect(JSON.parse(text).features).toContainEqual({ feature: 'capacity', verdict: 'fails' })
  expect(text).not.toContain('SERIAL4711')
})

test.each([
  ['NO_DEVICES', []],
  ['MULTIPLE_DEVICES', [phone('a'), phone('b')]],
  ['DEVICE_UNAUTHORIZED', [phone('a', {}, 'unauthorized')]],
])('%s exits with 2', async (code, phones) => {
  const { doctor } = await doctorWith(...phones)
  expect(await doctor()).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(code) })
})

test('a report that cannot be written exits with 2, after the verdicts', async () => {
  const { doctor, home } = await doctorWith(usedPhone('a'))
  writeFileSync(join(home, 'file'), '')
  expect(await doctor('--report', 'file/report.json')).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/works +Battery/),
    stderr: expect.stringContaining('LOCAL_FILE_FAILED'),
  })
})

test('it leaves to the next command what an earlier one could not undo on the device', async () => {
  const turned = usedPhone('turned')
  const system = turned.device.screen.settings.get('system').set('accelerometer_rotation', '0')
  turned.device.screen.rotation = 1
  await using deck = await DroidDeck.create({ adbPort: (await adbServer([turned])).address.port })
  turned.device.intercept = (line) => (line.includes(' put ') ? "cmd: Can't find service: settings\n" : undefined)
  await deck.call('adb_ui')
  turned.device.intercept = null

  await deck.run('doctor', '--device')
  expect(system.get('user_rotation')).toBe('1')
  await deck.call('adb_ui')
  expect(system.get('user_rotation')).toBe('0')
})

test('--report alone asks for the device check too', async () => {
  await using deck = await DroidDeck.create({ adbPort: (await adbServer([])).address.port })
  expect(await deck.run('doctor', '--report', 'report.json')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('NO_DEVICES'),
  })
})
