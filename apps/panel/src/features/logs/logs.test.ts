import { expect, test } from 'vitest'
import { foldFrames } from './list/fold.ts'
import { extendTo, selectOnly, toggle } from './list/selection.ts'
import { narrowed } from './query/edit.ts'

test("folding keeps causes, the top of each stack and the app's frames", () => {
  const frames = (...names) => names.map((name) => `\tat ${name}(F.kt:1)`)
  const lines = [
    'Error',
    ...frames('a', 'b', 'c', 'd', 'app', 'e'),
    'Caused by: X',
    ...frames('f', 'g', 'h'),
    '\t... 5 more',
  ]
  expect(foldFrames(lines, (line) => line.includes('app'))).toEqual([
    'Error',
    ...frames('a', 'b'),
    2,
    ...frames('app', 'e'),
    'Caused by: X',
    ...frames('f', 'g'),
    2,
  ])
})

test('a row can be taken out of the middle of a range, and put back', () => {
  const without = toggle(extendTo(selectOnly(9), 5), 7)
  expect(without.ranges).toEqual([
    [5, 6],
    [8, 9],
  ])
  expect(toggle(without, 7).ranges).toEqual([
    [5, 6],
    [7, 7],
    [8, 9],
  ])
  expect(toggle(selectOnly(1), 1)).toBeNull()
})

test.each([
  ['', 'tag=:a', 'tag=:a'],
  ['level:warn', 'tag=:a', 'level:warn tag=:a'],
  ['tag:net', 'tag=:a', '(tag:net) tag=:a'],
  ['tag=:a tag=:b', 'tag=:a', '(tag=:a tag=:b) tag=:a'],
  ['level:warn pid:1', 'pid:1', 'level:warn pid:1'],
])('%j narrowed by %s is %j', (query, term, expected) => {
  expect(narrowed(query, term)).toBe(expected)
})
