import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { temporaryFolder } from '../../../test/core.ts'
import { agentIn, personAt } from '../calls/caller.ts'
import { Presence } from '../store/presence.ts'
import { Artifacts } from './artifacts.ts'
import { ArtifactFolder } from './folder.ts'
import { byTime } from './names.ts'

const person = personAt('panel', '/', null)
const agent = agentIn('/one', null)

function openStore(dataDir = temporaryFolder()) {
  const presence = new Presence(dataDir)
  onTestFinished(() => presence.close())
  const artifacts = new Artifacts({ dataDir, screenshotDir: join(dataDir, 'screenshots') }, presence)
  return { artifacts, presence, dataDir, outputs: join(dataDir, 'outputs') }
}

/** As release 0.3.0 names an output. */
const oldName = (second) => `2026-01-01T00000${second}.000Z-0a1b2c-stdout.txt`

test('a stream becomes a private file, which its owner and a person find by its id, and another agent does not', async () => {
  const { artifacts, dataDir } = openStore()
  const saved = await artifacts.save(agent, 'trace.bin', ReadableStream.from(['ab', Buffer.from('c')]))
  expect(saved).toMatchObject({ kind: 'trace', bytes: 3 })
  expect(readFileSync(saved.path, 'utf8')).toBe('abc')
  expect(statSync(saved.path).mode & 0o777).toBe(0o600)
  const elsewhere = openStore(dataDir).artifacts
  expect(await elsewhere.get(saved.id, agent)).toEqual(saved)
  expect(await elsewhere.get(saved.id, person)).toEqual(saved)
  await expect(elsewhere.get(saved.id, agentIn('/other', null))).rejects.toMatchObject({ code: 'HANDLE_NOT_FOUND' })
})

test("an id reaches no file but an artifact's", async () => {
  const { artifacts, dataDir, outputs } = openStore()
  mkdirSync(outputs)
  writeFileSync(join(dataDir, 'other.txt'), 'other')
  writeFileSync(join(outputs, 'mine.txt'), 'mine')
  symlinkSync(join(dataDir, 'other.txt'), join(outputs, oldName(1)))
  for (const id of ['../other.txt', 'mine.txt', oldName(1)])
    await expect(artifacts.get(id, person), id).rejects.toMatchObject({ code: 'HANDLE_NOT_FOUND' })
})

test('a stream that fails leaves no file, and its own error', async () => {
  const { artifacts, outputs } = openStore()
  async function* failing() {
    yield 'half'
    throw new Error('The device is gone.')
  }
  await expect(artifacts.save(agent, 'trace.bin', failing())).rejects.toThrow(/^The device is gone\.$/)
  expect(readdirSync(outputs)).toEqual([])
})

test('an unfinished file is removed once its writer is dead, and not while that only stalls', async () => {
  const writer = openStore()
  const { artifacts, outputs } = openStore(writer.dataDir)
  const stalled = new TransformStream()
  const saving = writer.artifacts.save(agent, 'video.mp4', stalled.readable).catch(({ code }) => code)
  const stream = stalled.writable.getWriter()
  await stream.write('half')
  await expect.poll(() => readFileSync(join(outputs, readdirSync(outputs)[0]), 'utf8')).toBe('half')
  utimesSync(join(outputs, readdirSync(outputs)[0]), 0, 0)
  await artifacts.removeAbandoned()
  expect(readdirSync(outputs)).toEqual([expect.stringMatching(/\.part$/)])
  writer.presence.close()
  await artifacts.removeAbandoned()
  expect(readdirSync(outputs)).toEqual([])
  await stream.close()
  expect(await saving).toBe('STORAGE_FAILED')
})

test.each([
  [{ bytes: 250, files: 10 }, [4, 5]],
  [{ bytes: 1000, files: 3 }, [3, 4, 5]],
  [{ bytes: 50, files: 10 }, [5]],
])("within %j the oldest files go, those of 0.3.0 too, but never the new one or the user's", async (quota, left) => {
  const { presence, outputs } = openStore()
  mkdirSync(outputs)
  for (const [age, name] of [...[4, 3, 2, 1].map(oldName), 'mine.txt'].entries()) {
    writeFileSync(join(outputs, name), 'x'.repeat(100))
    utimesSync(join(outputs, name), 0, 1000 - age)
  }
  await new ArtifactFolder(outputs, byTime, quota, presence).write(oldName(5), 'x'.repeat(100))
  expect(readdirSync(outputs).sort()).toEqual([...left.map(oldName), 'mine.txt'])
})
