import { deflateSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { entry } from '../../../test/log.ts'
import { messages } from '../../kernel/messages.ts'
import { packStory, unpackStory } from './packing.ts'

const line = (seq) => ({ seq, kind: 'entry', ...entry(`frame ${(seq * 7919) % 1000} 会议`, { time: `12:00:${seq}` }) })
const story = {
  rows: [
    ...Array.from({ length: 2000 }, (_, seq) => line(seq)),
    { seq: 2000, kind: 'gap', message: messages.cancelled(), count: null, buffers: ['main'] },
    { ...line(2001), isCut: true },
  ],
  crashSeq: 2001,
  leftOut: 0,
  gaps: [],
  operations: [],
}

test('a story comes back as it was, whichever fields its rows have', () => {
  expect(unpackStory(packStory(story))).toStrictEqual(story)
})

test('it takes under two thirds of what 0.3.0 stored, which still opens', () => {
  const plain = { ...story, rows: story.rows.filter(({ kind }) => kind === 'entry') }
  const earlier = deflateSync(JSON.stringify(plain))
  expect(packStory(plain).length).toBeLessThan((earlier.length * 2) / 3)
  expect(unpackStory(earlier)).toEqual(plain)
})

test('one that is cut short or has a flipped bit is refused', () => {
  const packed = packStory(story)
  const flipped = Buffer.from(packed)
  flipped[flipped.length >> 1] ^= 1
  for (const damaged of [packed.subarray(0, packed.length >> 1), flipped]) expect(() => unpackStory(damaged)).toThrow()
})
