import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { rename } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { expect, test, vi } from 'vitest'
import { temporaryFolder } from '../../../../test/core.ts'
import { installFrida } from './install.ts'

vi.mock('node:fs/promises', { spy: true })
vi.mock('@droiddeck/frida', async (original) => ({
  ...(await original()),
  FridaWorker: class {
    ready = Promise.resolve('loaded')
    close = async () => undefined
  },
}))

test.skipIf(process.platform === 'win32').each([
  ['the old one is in use', 'frida'],
  ['the new one cannot be moved in', 'new'],
])('when %s, setup says so and leaves the old Frida whole', async (_, heldOpen) => {
  const dataDir = temporaryFolder()
  const bin = temporaryFolder()
  writeFileSync(join(bin, 'npm'), '#!/bin/sh\n', { mode: 0o755 })
  const setUp = (version) => installFrida(dataDir, version, { PATH: bin }, new AbortController().signal)
  const versionThere = () => JSON.parse(readFileSync(join(dataDir, 'frida', 'package.json'))).dependencies.frida
  await setUp('17.1.0')

  const real = await vi.importActual('node:fs/promises')
  const inUse = Object.assign(new Error('EPERM: operation not permitted, rename'), { code: 'EPERM' })
  rename.mockImplementation((from, to) =>
    from.endsWith(sep + heldOpen) ? Promise.reject(inUse) : real.rename(from, to),
  )
  await expect(setUp('17.2.0').finally(() => rename.mockReset())).rejects.toMatchObject({
    code: 'FRIDA_UNAVAILABLE',
    message: expect.stringContaining('is as it was. Stop every DroidDeck'),
  })
  expect([readdirSync(dataDir), versionThere()]).toEqual([['frida'], '17.1.0'])
  await setUp('17.2.0')
  expect([readdirSync(dataDir), versionThere()]).toEqual([['frida'], '17.2.0'])
})
