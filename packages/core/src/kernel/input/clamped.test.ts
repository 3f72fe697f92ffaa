import { expect, test } from 'vitest'
import { z } from 'zod'
import { clampedInt } from './clamped.ts'

const interval = clampedInt(250, 60_000)

test.each([
  [-1, 250],
  [100, 250],
  [1000.9, 1000],
  [1e30, 60_000],
])('%d becomes %d', (given, taken) => expect(interval.parse(given)).toBe(taken))

test.each(['1000', null, Number.NaN])('%s is refused', (given) => expect(interval.safeParse(given).success).toBe(false))

test('a model is shown the range', () => {
  expect(z.toJSONSchema(interval, { io: 'input' })).toMatchObject({ type: 'integer', minimum: 250, maximum: 60_000 })
})
