import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../../../test/core.ts'
import { SavedQueries } from './saved-queries.ts'

test("writers that share the file lose none of each other's queries", async () => {
  const folder = temporaryFolder()
  const queries = Array.from({ length: 10 }, (_, n) => `tag:${n}`)
  await Promise.all(queries.map((query) => new SavedQueries(folder).setSaved(query, true)))
  expect((await new SavedQueries(folder).read()).saved.sort()).toEqual(queries)
})

test('a version 1 file opens whole, and keeps the fields that this release does not know', async () => {
  const folder = temporaryFolder()
  writeFileSync(
    join(folder, 'queries.json'),
    '\ufeff{"version":1,"saved":["is:crash"],"recent":["a","b"],"later":true}',
  )
  expect(await new SavedQueries(folder).noteUse('b')).toEqual({
    version: 1,
    saved: ['is:crash'],
    recent: ['b', 'a'],
    later: true,
  })
})

test.each([
  ['{"version":1,"saved":[', /queries\.json cannot be read/],
  ['{"version":2}', /queries\.json is from a newer DroidDeck/],
])('%s is refused by name and left as it is', async (content, message) => {
  const file = join(temporaryFolder(), 'queries.json')
  writeFileSync(file, content)
  await expect(new SavedQueries(join(file, '..')).setSaved('x', true)).rejects.toThrow(message)
  expect(readFileSync(file, 'utf8')).toBe(content)
})
