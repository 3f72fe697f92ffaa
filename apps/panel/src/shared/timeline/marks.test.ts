import { expect, test } from 'vitest'
import { layOut } from './marks.ts'

const at = (kind, ...times) => times.map((time) => ({ kind, time, key: `${kind} ${time}` }))
const laidOut = (events) =>
  layOut(events, { from: 0, to: 1000 }, 1000).map(({ events, x }) => [events[0].kind, events.length, x])

test('close marks of a kind are one, and those of other kinds stand beside it in order', () => {
  const events = [...at('agent', 100, 490, 495, 499), ...at('crash', 500), ...at('note', 500, 500)]
  expect(laidOut(events)).toEqual([
    ['agent', 1, 100],
    ['agent', 3, 499],
    ['crash', 1, 519],
    ['note', 1, 539],
    ['note', 1, 559],
  ])
})

test('however many there are, none is lost or lies outside', () => {
  const marks = laidOut(at('person', ...Array.from({ length: 500 }, (_, index) => 2 * index + 2)))
  expect(marks.reduce((sum, [, count]) => sum + count, 0)).toBe(500)
  expect([marks.length <= 25, marks[0][2] >= 10, marks.at(-1)[2]]).toEqual([true, true, 990])
})
