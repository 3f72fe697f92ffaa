// The compiler proves that a translation has every key. These check what it cannot see.
import { globSync } from 'node:fs'
import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { DEFINITION, PLACEHOLDER } from '../packages/messages/src/catalogue.ts'

const catalogues = await Promise.all(
  globSync('{apps,packages}/*/src/**/messages.ts').map(async (file) => ({
    file,
    ...Object.values(await import(resolve(file))).find((exported) => exported[DEFINITION])[DEFINITION],
  })),
)
const placeholders = (template) => [...template.matchAll(PLACEHOLDER)].map(([, name]) => name)

test('no two catalogues have one name', () => {
  const names = catalogues.map(({ name }) => name)
  expect(names).toContain('kernel')
  expect(names).toEqual([...new Set(names)])
})

test.each(catalogues)(
  "$file has Chinese that uses only the English's parameters",
  async ({ file, name, templates }) => {
    const { default: chinese } = await import(resolve(file.replace(/\.ts$/, '.zh.ts')))
    for (const [key, template] of Object.entries(templates)) {
      const known = typeof template === 'string' ? placeholders(template) : ['count', ...placeholders(template.other)]
      expect(known, key).toEqual(expect.arrayContaining(placeholders(chinese[name][key])))
    }
  },
)
