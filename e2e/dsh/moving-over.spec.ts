import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { converse } from './conversation.ts'
import { expect, test } from './fixtures.ts'

/** A plugin that loads after DroidDeck, as it may by chance. DSH would not boot if it then found its tool's name taken. */
function addOlderPlugin(dsh, name, id, tool) {
  const folder = join(dsh.folder, name)
  const source = `await new Promise((resolve) => setTimeout(resolve, 1000))
    export const inject = ['tools']
    export const apply = (host) => void host.tools.register({
      name: '${tool}', description: 'Old.', parameters: { type: 'object' },
      output: { schema: {}, render: () => [{ type: 'text', text: 'from the old plugin' }] }, execute: async () => null,
    })`
  const manifest = { name, type: 'module', main: 'index.js', dsh: { bundle: { patch: './patch.yml' } } }
  mkdirSync(folder)
  writeFileSync(join(folder, 'index.js'), source)
  writeFileSync(join(folder, 'patch.yml'), JSON.stringify([{ insert: [{ id, name }] }]))
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest))
  dsh.addEarlierBundle(name, folder)
}

test('beside an older adb plugin DSH boots, and its tools, ours and the panel say what to remove', async ({
  page,
  lab,
}) => {
  const dsh = lab.dsh({ profile: 'web' })
  addOlderPlugin(dsh, 'dsh-adb', 'dsh-adb', 'adb_devices')
  const { panel } = await converse(page, dsh)
  const remedy = 'dsh plugin --profile web remove dsh-adb'
  expect(await lab.model.call('adb_devices')).toContain(remedy)
  expect(await lab.model.call('adb_shell', { command: 'whoami' })).toContain(remedy)
  expect(await lab.model.call('skill', { name: 'dsh-adb-crash-analysis' })).toContain(remedy)
  await expect(panel.getByRole('alert')).toContainText(remedy)
})

test("frida-dsh-plugin's row id does not stop DSH, and a stranger's tool under our name is refused", async ({
  lab,
}) => {
  const dsh = lab.dsh({ profile: 'headless' })
  addOlderPlugin(dsh, 'frida-dsh-plugin', 'frida-runtime', 'frida_list_devices')
  addOlderPlugin(dsh, 'adb-extras', 'adb-extras', 'adb_pair')
  const ended = dsh.runHeadless()
  expect(await lab.model.call('frida_list_devices')).toContain('--profile headless remove frida-dsh-plugin')
  expect(await lab.model.call('adb_pair')).toContain('Another plugin has the tools adb_pair,')
  expect(await lab.model.call('adb_devices')).toMatch(/^1 device/)
  await lab.model.say('Finished.')
  expect(await ended).toBe(0)
})

test('a row that DSH skips is reported until it is mended, and frida-tools turns the frida tools off', async ({
  page,
  lab,
}) => {
  const { model } = lab
  const settings = { defaultSerial: 'absent' }
  const dsh = lab.dsh({ profile: 'web', rows: [{ id: 'droiddeck', name: 'dsh-adb', config: settings }] })
  const { panel } = await converse(page, dsh)
  const whoami = () => model.call('adb_shell', { command: 'whoami' })
  expect(await whoami()).toMatch(/^Error: CONFIG_INVALID: .*defaultSerial.*delete its name line/)
  await expect(panel.getByRole('alert')).toContainText('delete its name line')
  expect(dsh.output).toContain('delete its name line')

  const fridaTools = async () => {
    await model.call('job_list')
    return (await model.request()).tools.filter((tool) => tool.function.name.startsWith('frida_')).length
  }
  dsh.configure(settings, [{ id: 'frida-tools', disabled: true }])
  await expect.poll(whoami).toMatch(/^Error: DEVICE_NOT_FOUND: .*absent/)
  expect(await fridaTools()).toBe(0)
  dsh.configure(settings, [])
  await expect.poll(fridaTools).toBeGreaterThan(0)
})
