import { parseManifest } from '@droiddeck/android'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { makeApk } from './apk.ts'

const options = { package: 'com.example.app', versionCode: 42, versionName: '1.0 测试', split: 'config.en' }
const apk = await makeApk(options)
// It is the first entry, and is stored as it is.
const manifest = apk.subarray(30 + apk.readUInt16LE(26) + apk.readUInt16LE(28)).subarray(0, apk.readUInt32LE(18))

test("a manifest is read by its attributes' ids, so blanking their names changes nothing", () => {
  const name = Buffer.from('versionCode', 'utf16le')
  const blanked = Buffer.from(manifest).fill(
    'x',
    manifest.indexOf(name),
    manifest.indexOf(name) + name.length,
    'utf16le',
  )
  expect([parseManifest(manifest), parseManifest(blanked)]).toEqual([options, options])
})

test('a damaged manifest neither hangs the parser nor makes it throw', async () => {
  const damage = fc.array(fc.tuple(fc.nat(manifest.length - 1), fc.constantFrom(0, 1, 0x7f, 0x80, 0xff)), {
    maxLength: 8,
  })
  const property = fc.property(damage, fc.nat(manifest.length), (changes, cut) => {
    const bytes = Buffer.from(manifest.subarray(0, manifest.length - cut))
    for (const [at, value] of changes) bytes[at] = value
    expect(() => parseManifest(bytes)).not.toThrow()
  })
  await fc.assert(property, { numRuns: 3000 })
})
