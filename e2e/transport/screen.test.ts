import { randomFillSync } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PNG } from 'pngjs'
import { expect, test } from 'vitest'
import { coded, startOnRig } from './rig-core.ts'

const OUTER = '4619827259835644672'
const INNER = '11529215047573656498'

function image(width, height, paint) {
  const png = new PNG({ width, height })
  paint(png.data)
  return PNG.sync.write(png, { filterType: 0 })
}

test("a foldable's warning is no part of the image, its active panel is taken, and a display can be chosen", async () => {
  const { api, device } = await startOnRig()
  const viewport = (isActive, id, panel) =>
    `DisplayViewport{isActive=${isActive}, displayId=${id}, uniqueId='local:${panel}'}`
  mkdirSync(device.path('/data/dumpsys'))
  writeFileSync(
    device.path('/data/dumpsys/display'),
    [viewport(false, 0, OUTER), viewport(true, 0, INNER), viewport(true, 2, OUTER)].join(),
  )
  const screens = { [OUTER]: image(2, 5, (data) => data.fill(0)), [INNER]: image(7, 5, (data) => data.fill(255)) }
  for (const [panel, png] of Object.entries(screens)) writeFileSync(device.path(`/data/${panel}`), png)
  device.wrapCommand(
    'screencap',
    `[ "$2" = -d ] || { echo '[Warning] Multiple displays were found'; set -- -p -d ${OUTER}; }; cat /data/$3`,
  )

  const shot = async (display) => readFileSync((await api.screen.screenshot.mutate({ display })).path)
  expect(await shot(undefined)).toEqual(screens[INNER])
  expect([await shot(2), await shot(OUTER)]).toEqual([screens[OUTER], screens[OUTER]])
  await expect(shot(5)).rejects.toThrow('It has 0, 2')
  writeFileSync(device.path('/data/dumpsys/display'), '')
  expect(await shot(undefined)).toEqual(screens[OUTER])
})

test('a noisy 1440×3040 screenshot is saved as it is, and the model gets a bounded copy with its scale', async () => {
  const { api, device } = await startOnRig()
  const original = image(1440, 3040, (data) => randomFillSync(data).fill('ff0000ff', 0, data.length / 8, 'hex'))
  writeFileSync(device.path('/data/screen.png'), original)
  const { path, width, height, preview } = await api.screen.screenshot.mutate({})
  expect([readFileSync(path).equals(original), width, height]).toEqual([true, 1440, 3040])
  const copy = PNG.sync.read(readFileSync(preview.path))
  expect(readFileSync(preview.path).length).toBeLessThanOrEqual(1_000_000)
  expect([copy.width, copy.height, [...copy.data.subarray(0, 4)]]).toEqual([
    preview.width,
    preview.height,
    [255, 0, 0, 255],
  ])
  expect(copy.height).toBeLessThanOrEqual(1568)
  expect(preview.scale).toBeCloseTo(copy.height / 3040, 2)
})

test('adb_screencap saves on the device and here, and an image that is cut short is saved nowhere', async () => {
  const { api, device, deck } = await startOnRig()
  const localPath = join(deck.home, 'shot.png')
  expect(await api.screen.screencap.mutate({ localPath })).toMatchObject({
    outPath: '/sdcard/dsh-screencap.png',
    width: 1,
  })
  const saved = readFileSync(localPath)
  device.wrapCommand('screencap', 'screencap.real | head -c 50')
  await expect(api.screen.screencap.mutate({ localPath })).rejects.toMatchObject(coded('SCREENSHOT_FAILED'))
  expect(readdirSync(device.path('/sdcard'))).toEqual(['dsh-screencap.png'])
  expect([readFileSync(device.path('/sdcard/dsh-screencap.png')), readFileSync(localPath)]).toEqual([saved, saved])
})

test('text arrives at input as it was typed, and the dump comes through a pty', async () => {
  const { api, device } = await startOnRig()
  device.wrapCommand('input', 'print -rN -- "$@" >>/data/input')
  const labels = Array.from({ length: 3000 }, (_, index) => `<node enabled="true" text="行 ${index}" />`).join('')
  writeFileSync(device.path('/data/ui.xml'), `<hierarchy rotation="0">${labels}</hierarchy>`)
  device.wrapCommand('uiautomator', 'cat /data/ui.xml >"$2"')
  expect((await api.screen.ui.mutate({ query: '行 2999' })).elements).toMatchObject([{ label: '行 2999' }])

  const text = `-n it's  "100%s" & $(id) \`id\` %%s \\ ; * > /data/x\n\t~`
  await api.inputs.send.mutate({ action: 'text', text, display: 2 })
  const calls = readFileSync(device.path('/data/input'), 'utf8').split('-d\x002\0text\0').slice(1)
  // Android makes a space of each "%s" in one call.
  expect(calls.map((call) => call.slice(0, -1).replaceAll('%s', ' ')).join('')).toBe(text)

  device.wrapCommand('input', 'echo "java.lang.SecurityException: requires INJECT_EVENTS permission" >&2; exit 255')
  await expect(api.inputs.send.mutate({ action: 'key', key: 'HOME' })).rejects.toMatchObject(coded('INPUT_FAILED'))
})

test('a uiautomator that kills itself without a word is taken for one beside a UI test', async () => {
  const { api, device } = await startOnRig()
  device.wrapCommand('uiautomator', 'kill -9 $$')
  await expect(api.screen.ui.mutate({})).rejects.toThrow('Appium, Maestro or a UI test')
})

test('the locked rotation is put back after DroidDeck is killed during a dump', async () => {
  const { api, device, deck, server, shell } = await startOnRig()
  const userRotation = () => readFileSync(device.path('/data/user_rotation'), 'utf8').trim()
  await shell('print 0 >/data/accelerometer_rotation; print 0 >/data/user_rotation')
  device.wrapCommand('settings', 'case $3 in get) cat /data/$5 ;; put) print $6 >/data/$5 ;; esac')
  device.wrapCommand('uiautomator', 'print 1 >/data/user_rotation; sleep 60')
  api.screen.ui.mutate({}).catch(() => null)
  await expect.poll(userRotation).toBe('1')
  await server.stop('SIGKILL')
  expect(userRotation()).toBe('1')
  await deck.serve()
  await expect.poll(userRotation).toBe('0')
})
