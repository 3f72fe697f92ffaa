import { expect, test, vi } from 'vitest'
import { plugIn } from './dsh-stand-in.ts'

const config = { defaultSerial: 'phone' }

async function withPatches(patches, rows = []) {
  vi.spyOn(console, 'error').mockImplementation(() => undefined)
  const root = { options: { id: 'include', name: 'cordis:include', config: { patches } } }
  const loader = { entries: () => [root, ...rows], await: async () => null }
  const { agent, tools } = await plugIn({ loader })
  await expect.poll(() => tools.has('adb_devices')).toBe(true)
  const outcomeOf = (name) =>
    agent('a')
      .call(name)
      .then(
        ({ text }) => text,
        ({ message }) => message,
      )
  return { tools, outcomeOf }
}

test.each([
  [{ id: 'droiddeck', name: 'dsh-adb', config }, /row droiddeck .*defaultSerial.*delete its name line/],
  [{ id: 'dsh-adb', config }, /row dsh-adb .*the id droiddeck/],
  [{ id: 'dsh-go-plugin-adb', name: 'dsh-go-plugin-adb', config }, /row dsh-go-plugin-adb /],
  [{ id: 'DroidDeck', config }, /row DroidDeck /],
  [{ name: 'droiddeck', config }, /the id droiddeck/],
  [{ id: 'droiddeck', name: 'dsh-adb', disabled: true }, /its disabled/],
  [{ id: 'droiddeck', ...config }, /defaultSerial\. Move those keys under config/],
])('the row %j stops the tools, which say how to mend it', async (patch, remedy) => {
  const outcome = await (await withPatches([patch])).outcomeOf('adb_devices')
  expect(outcome).toMatch(/^CONFIG_INVALID: /)
  expect(outcome).toMatch(remedy)
})

test.each([
  [[{ id: 'droiddeck', name: 'droiddeck', config }]],
  [[{ id: 'dsh-adb', disabled: true }]],
  [[{ id: 'some-other-plugin', config }]],
  [
    [
      { id: 'dsh-adb', config },
      { id: 'droiddeck', config },
    ],
  ],
])('the rows %j lose no setting, and the tools work', async (patches) => {
  expect(await (await withPatches(patches)).outcomeOf('adb_devices')).toMatch(/^1 device/)
})

test('a skipped frida-runtime row stops the frida tools alone', async () => {
  const row = { id: 'frida-runtime', name: 'frida-dsh-plugin', config: { targetAllowlist: ['com.example.*'] } }
  const { outcomeOf } = await withPatches([row])
  expect(await outcomeOf('frida_list_devices')).toMatch(/^CONFIG_INVALID: .*targetAllowlist/)
  expect(await outcomeOf('adb_devices')).toMatch(/^1 device/)
})

test("a disabled frida-tools row takes the frida tools away, also under the older plugin's name", async () => {
  const { tools } = await withPatches([{ id: 'frida-tools', name: 'frida-dsh-plugin/tools', disabled: true }])
  expect([...tools.keys()].filter((name) => !name.startsWith('adb_'))).toEqual([])
})

test('the settings of an older plugin that is only disabled are not lost in silence', async () => {
  const older = { disabled: true, options: { id: 'dsh-adb', name: 'dsh-adb' } }
  const { outcomeOf } = await withPatches([{ id: 'dsh-adb', disabled: true, config }], [older])
  expect(await outcomeOf('adb_devices')).toMatch(/^CONFIG_INVALID: The row dsh-adb /)
})
