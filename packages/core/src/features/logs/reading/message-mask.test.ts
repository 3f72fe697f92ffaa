import { expect, test } from 'vitest'
import { MAX_PATTERN_BYTES, maskMessage } from './message-mask.ts'

function masked(message: string): string {
  const bytes = Buffer.from(message)
  const into = Buffer.alloc(MAX_PATTERN_BYTES)
  return into.toString('utf8', 0, maskMessage(bytes, 0, bytes.length, into))
}

test.each([
  ['took 123ms on wlan0', 'took #ms on wlan#'],
  ['rssi=-67 lat=48.137 at 12:30:01', 'rssi=# lat=# at #'],
  ['from 192.168.1.20:5555', 'from #'],
  ['pc 0x7ffe12 Task{a3f9c01 u0}', 'pc # Task{# u#}'],
  ['View@fbcadea is a bad face', 'View@# is a bad face'],
  ['id 123e4567-e89b-abcd-a456-426614174000 done', 'id # done'],
  ['token zK8xQ93jLmP refused', 'token # refused'],
  ['重试第3次', '重试第#次'],
  ['\nfirst line\n\tat second', 'first line'],
])('%j has the pattern %j', (message, pattern) => {
  expect(masked(message)).toBe(pattern)
})

test('a long message is cut', () => {
  expect(masked('x'.repeat(4000))).toBe('x'.repeat(MAX_PATTERN_BYTES))
})
