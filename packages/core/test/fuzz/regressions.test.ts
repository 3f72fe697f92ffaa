// Inputs on which a parser once threw, took quadratic time, or gave a number that is none.
import { afterAll, expect, test } from 'vitest'
import { DROPBOX, EXIT_INFO, FRAMESTATS, LOGS, MAPPING, TOMBSTONE, WINDOWS } from './samples.ts'
import { openTargets } from './targets.ts'
import { faultOf } from './verdict.ts'

const { pure, withIo, close } = await openTargets()
afterAll(close)
const targets = { ...pure, ...withIo }

const HUGE = '9'.repeat(400)
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('')

test.each(Object.keys(pure))('%s take a huge or a negative number in the place of any other', async (name) => {
  const faults = []
  for (const sample of pure[name].samples) {
    for (const { index, 0: digits } of sample.matchAll(/\d+/g)) {
      for (const number of [HUGE, '9'.repeat(14), '-1']) {
        const fault = await faultOf(pure[name], sample.slice(0, index) + number + sample.slice(index + digits.length))
        if (fault) faults.push(fault)
      }
    }
  }
  expect(faults).toEqual([])
})

test.each([
  ['mappings', MAPPING.replace('"id":"sourceFile"', '"id":{"toString":0}')],
  ['mappings', MAPPING.replace('"Editor.kt"', '{"toString":0}')],
  ['mappings', MAPPING.replace('{"7":2}', '{"7":{"valueOf":0,"toString":0}}')],
  ['gfxinfo', FRAMESTATS.replace('Flags', 'Other')],
  ['crash documents', TOMBSTONE.replace('10:00:00.123', '1')],
  ['ps', 'PID PPID NAME\n1 x a\n'],
  ['device lists', 'a device transport_id:x\n'],
  ["Frida's lines", '{"notice":"events"}'],
  ["Frida's lines", '{"notice":"events","script":"s","events":[null]}'],
  ["Frida's lines", '{"notice":"unavailable"}'],
  ["Frida's lines", '{"id":1,"error":null}'],
])('%s take an odd shape (%#)', async (name, input) => {
  expect(await faultOf(targets[name], input)).toBeNull()
})

const FRAME = '\tat a.b.c(B.kt:1)\n'

test.each([
  ['text logs', () => `${LOGS[6]}\n${'a\n'.repeat(500_000)}`],
  ['crash documents', () => `java.lang.StackOverflowError\n${times(120_000, (n) => `at a.m${1e6 + n}()\n`)}`],
  [
    'crash documents',
    () =>
      `${TOMBSTONE.split('\n')[0]}\n${`pid: ${', name: '.repeat(40)}${' '.repeat(670)}\n`.repeat(390)}Crash type: 'java'\na.B\n${FRAME}`.repeat(
        8,
      ),
  ],
  [
    'crash documents',
    () =>
      `${TOMBSTONE.replace('backtrace:', `backtrace:${'\n#01 pc 1 a'.repeat(60_000)}`)}\n${`${TOMBSTONE}\n`.repeat(4000)}`,
  ],
  ['dropbox', () => `${DROPBOX}${'\r'.repeat(400_000)}`],
  ['exit-info', () => 'timestamp='.repeat(100_000)],
  ['exit-info', () => 'reason=1 ('.repeat(100_000)],
  ['exit-info', () => `package: ${'a'.repeat(2e6)}\n${EXIT_INFO.split('\n').slice(2).join('\n').repeat(15_000)}`],
  ['mappings', () => `${MAPPING}\n #${'throws(La;)'.repeat(100_000)}`],
  [
    'mappings',
    () => `${MAPPING}\n${'    void a() -> d\n'.repeat(100_000)}`.replace('outline"', '"').replace('6:9:', ''),
  ],
  ['queries', () => `${'\\'.repeat(400_000)}a`],
  ['gfxinfo', () => `${'Graphics info for pid 1 ['.repeat(60_000)}Total frames rendered: 1`],
  ['gfxinfo', () => `Total frames rendered: 1\nHISTOGRAM: ${'1'.repeat(400_000)}`],
  ['gfxinfo', () => `---PROFILEDATA---\n${'a,'.repeat(100_000)}\n${'1\n'.repeat(100_000)}`],
  ['windows', () => `${WINDOWS.split('\n')[0]}\n`.repeat(50_000)],
  ['displays', () => 'DisplayViewport{'.repeat(100_000)],
  ['ps', () => `${'A '.repeat(150_000)}\n${'1\n'.repeat(150_000)}`],
  ['getprop', () => '[\r'.repeat(300_000)],
  ['package dumps', () => manyPermissions(100_000)],
  ['pm and am', () => 'Failure [\n'.repeat(100_000)],
  ['pm and am', () => `Error: ${' dat='.repeat(150_000)}`],
])('%s take a long repeat (%#)', async (name, make) => {
  expect(await faultOf(targets[name], make())).toBeNull()
})

function manyPermissions(count) {
  const requested = times(count, (n) => `   a${1e6 + n}\n`)
  const shared = times(count, (n) => `   b${1e6 + n}: granted=true\n`)
  return `Packages:\n Package [com.example.notes]\n  requested permissions:\n${requested}Shared users:\n User 7:\n  runtime permissions:\n${shared}`
}
