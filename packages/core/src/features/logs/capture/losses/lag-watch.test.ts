import { expect, test } from 'vitest'
import { LagWatch } from './lag-watch.ts'

/** The last verdict on pieces of 50 lines, which arrive `apartMs` apart from the time `now`. */
function lagAfter({ now = 0, apartMs = 0, pieces = 20, lineBytes = 60, capacity = 5000, stamp }) {
  const watch = Object.assign(new LagWatch(), { capacity })
  const verdicts = Array.from({ length: pieces }, (_, piece) =>
    watch.note({
      now: now + piece * apartMs,
      clockErrorMs: 0,
      stampBefore: stamp(piece * 50 - 1),
      firstStamp: stamp(piece * 50),
      lastStamp: stamp(piece * 50 + 49),
      entries: 50,
      bytes: 50 * lineBytes,
    }),
  )
  return verdicts.findLast(Boolean) ?? null
}

test('half a second in which a few hundred short lines were held up is a stall, from the line before them', () => {
  expect(lagAfter({ now: 500, pieces: 6, stamp: (n) => n + 1 })).toEqual({
    from: 0,
    to: 500,
    entries: 300,
    isStall: true,
  })
})

test('a flood that could wrap the buffer is suspect, though no line is late', () => {
  const lag = lagAfter({ apartMs: 1, pieces: 60, stamp: (n) => n / 50 - 1 })
  expect(lag).toMatchObject({ isStall: false })
})

test.each([
  ['a flow that the link keeps up with', { apartMs: 50, stamp: (n) => n - 50 }],
  ['a stall in which too little was logged to fill a socket', { now: 5000, pieces: 2, stamp: (n) => n }],
])('%s is no lag', (_, arrival) => {
  expect(lagAfter(arrival)).toBeNull()
})
