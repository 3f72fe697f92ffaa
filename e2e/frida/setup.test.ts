import { execFile } from 'node:child_process'
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { loadConfig } from '../../packages/core/src/index.ts'
import { DroidDeck, REPOSITORY } from '../support/droiddeck.ts'
import { startWorld } from './labs.ts'
import { NOTES } from './phone.ts'
import { NODE_STAND_IN } from './stand-in/world.ts'

/** An npm that "installs" by running a line of shell. */
function withNpm(deck, line) {
  writeFileSync(join(deck.home, 'npm'), `#!/bin/sh\nPATH=/usr/bin:/bin\n${line}\n`, { mode: 0o755 })
}

test('without Frida the rest works, and the command that the error gives mends a running DroidDeck', async () => {
  const world = await startWorld()
  await using deck = await DroidDeck.create()
  Object.assign(deck.env, world.env)
  const { api } = await deck.serve()
  expect((await api.shell.run.mutate({ command: 'whoami', serial: 'demo' })).stdout).toBe('shell\n')
  const { error } = await deck.call('frida_enumerate', { kind: 'processes' }, '--as-agent')
  expect(error).toMatchObject({
    code: 'FRIDA_UNAVAILABLE',
    message: expect.stringContaining(`Run: droiddeck frida setup --data-dir ${deck.dataDir}\n`),
  })
  expect((await deck.run('doctor', '--demo')).stdout).toMatch(
    /warn +Frida +Frida cannot be loaded.*droiddeck frida setup/s,
  )

  withNpm(
    deck,
    `grep -q '"frida":"latest"' package.json && mkdir node_modules && ln -s "${NODE_STAND_IN}" node_modules/frida`,
  )
  const { stdout } = await promisify(execFile)('/bin/sh', ['-c', error.message.split('PATH: ')[1]], { env: deck.env })
  expect(stdout).toContain('Frida 17.17.0 is installed')
  expect((await api.frida.listDevices.mutate({})).devices).toMatchObject([{ alias: 'usb', state: 'ready' }])

  for (const failing of ['exit 1', 'mkdir -p node_modules/frida']) {
    withNpm(deck, failing)
    expect(await deck.run('frida', 'setup', '17.1.0')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Frida was not installed'),
    })
  }
  expect(readdirSync(deck.dataDir).filter((name) => name.startsWith('frida'))).toEqual(['frida'])
  expect((await deck.run('doctor')).stdout).toMatch(/ok +Frida +17.17.0/)
})

test.each([
  ['16.7.19', 'backend: python'],
  ['1; touch x', 'Expected a version'],
])('setup refuses the version %s', async (version, why) => {
  await using deck = await DroidDeck.create()
  expect(await deck.run('frida', 'setup', version)).toMatchObject({ code: 1, stderr: expect.stringContaining(why) })
})

test.each(['no-such-python', 'python3'])('%s without Frida gives the command for pip', async (pythonExecutable) => {
  await using deck = await DroidDeck.create({ settings: { frida: { backend: 'python', pythonExecutable } } })
  writeFileSync(join(deck.home, 'frida.py'), 'raise ImportError("No module named frida")')
  Object.assign(deck.env, { PATH: process.env.PATH, PYTHONPATH: deck.home })
  expect((await deck.call('frida_list_devices')).error).toMatchObject({
    code: 'FRIDA_UNAVAILABLE',
    message: expect.stringContaining(`${pythonExecutable} -m pip install frida`),
  })
})

test.each(readdirSync(join(REPOSITORY, 'docs/examples')))('the example %s loads', async (name) => {
  const { frida } = await loadConfig(join(REPOSITORY, 'docs/examples', name), {}, {})
  expect(name).toContain(frida.devices[0].kind === 'remote' ? 'remote' : frida.capabilityProfile)
})

test('the smoke test for a real device attaches, and neither starts nor ends the app', async () => {
  const world = await startWorld()
  await using deck = await DroidDeck.create({ settings: { frida: { modulePath: NODE_STAND_IN } } })
  const env = { ...deck.env, ...world.env, FRIDA_TARGET: NOTES }
  const args = [join(REPOSITORY, 'scripts/test-device.ts'), '--config', deck.configFile]
  const run = () => promisify(execFile)(process.execPath, args, { env }).catch((error) => error)
  expect(await run()).toMatchObject({ code: 1, stderr: expect.stringContaining('PROCESS_NOT_RUNNING') })
  const pid = world.phone.launch(NOTES)
  expect((await run()).stdout).toContain('Passed')
  expect([world.phone.pidOf(NOTES), world.phone.spawned, world.phone.get(pid).sessions.size]).toEqual([pid, [], 0])
})
