import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../test/core.ts'
import { loadConfig, resolveConfig } from './config.ts'

function load(content, flags = {}) {
  const file = join(temporaryFolder(), 'config.yaml')
  writeFileSync(file, content)
  return Object.assign(loadConfig(file, flags, {}), { file })
}

test('defaults follow the environment, and are thriftier on the phone itself', () => {
  expect(resolveConfig({}, { ANDROID_SERIAL: 's' })).toMatchObject({
    defaultSerial: 's',
    capture: 'always',
    logBufferMb: 256,
    timeoutMs: 30_000,
  })
  expect(resolveConfig({}, { ANDROID_ROOT: '/system' })).toMatchObject({ capture: 'on-demand', logBufferMb: 32 })
})

test('logHistory takes either limit alone, or false', () => {
  expect(resolveConfig({ logHistory: { days: 30 } }, {}).logHistory).toEqual({ days: 30, sizeMb: 4096 })
  expect(resolveConfig({}, { ANDROID_ROOT: '/system' }).logHistory).toEqual({ days: 1, sizeMb: 256 })
  expect(resolveConfig({ logHistory: false }, {}).logHistory).toBe(false)
  expect(() => resolveConfig({ logHistory: { days: 0 } }, {})).toThrow('logHistory')
})

const YAML = '# bench\ndefaultSerial: café\nadbServers:\n  - lab:5037\nadbPath:\n'

test.each([
  ['YAML', YAML],
  ['JSON with tabs', '{\n\t"defaultSerial": "café",\n\t"adbServers": ["lab:5037"]\n}'],
  ['CR alone', YAML.replaceAll('\n', '\r')],
  ['CRLF and a BOM', `\ufeff${YAML.replaceAll('\n', '\r\n')}`],
  ["PowerShell's UTF-16", Buffer.from(`\ufeff${YAML}`, 'utf16le')],
])('reads %s', async (_, content) => {
  expect(await load(content)).toMatchObject({
    defaultSerial: 'café',
    adbServers: [{ host: 'lab', port: 5037 }],
    adbPath: null,
  })
})

test('paths are relative to the file, and flags win over it', async () => {
  const loading = load('dataDir: data\nadbPath: tools/adb\ndemo: false', { demo: true, dataDir: undefined })
  expect(await loading).toMatchObject({
    dataDir: join(loading.file, '../data'),
    adbPath: join(loading.file, '../tools/adb'),
    demo: true,
  })
})

test.each([
  ['timeout: 5', /unknown key "timeout"/],
  ['timeoutMs: soon', /timeoutMs: /],
  ['logBuffers: [main, radar]', /logBuffers\.1: /],
  ['adbServers: [lab]', /adbServers\.0: expected host:port/],
  ['defaultSerial: 0123', /defaultSerial: /],
  ['demo: true\ndemo: false', /unique at line 2/],
  ['a: [', /line 1/],
  ['defaultSerial:\u00a0secret\ndemo: true', /line 1, column 1\. That line starts "defaultSerial:⟨.+⟩"\.$/],
  ['- a', /expected keys and values/],
  ['disabledTools: [frida_*, adb_shel, ADB_*]', /disabledTools: no tool matches "adb_shel" or "ADB_\*"\. .*adb_shell/],
  ['adbPath: "C:\\tools\\adb.exe"', /adbPath: has a control character/],
])('%j is refused with the file and the cause', async (content, cause) => {
  const error = await load(content).catch((thrown) => thrown)
  expect(error).toMatchObject({ code: 'CONFIG_INVALID', message: expect.stringMatching(cause) })
  expect(error.message).toContain('config.yaml')
})

test('a file over 1 MB is refused', async () => {
  await expect(load('#'.repeat(1024 * 1024 + 1))).rejects.toThrow('1 MB at most')
})
