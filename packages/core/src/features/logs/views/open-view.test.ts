import { once } from 'node:events'
import { expect, test, vi } from 'vitest'
import { OpenView } from './open-view.ts'

const never = new AbortController().signal
const ADVANCE = { aroundSeq: 1, isCancelled: false, isEnough: () => false }

/** A view of blocks of ten rows, whose scan lasts until it is stopped. */
function endlessView() {
  const outdated = [1, 11, 21, 31, 41].map((firstSeq) => ({ firstSeq, endSeq: firstSeq + 10 }))
  const scan = vi.fn((_parts, signal) => once(signal, 'abort'))
  const open = new OpenView({ outdated, scannedEnd: () => null, scan }, 51)
  return { open, order: () => scan.mock.calls[0][0], isStopped: () => scan.mock.calls[0][1].aborted }
}

test('the scan spreads from the row that is asked for', async () => {
  const { open, order } = endlessView()
  await open.advance({ ...ADVANCE, aroundSeq: 12 }, never)
  expect(order().map(({ firstSeq }) => firstSeq)).toEqual([11, 1, 21, 31, 41])
})

test('the scan goes on after an answer, and stops when nobody asks again', async () => {
  const { open, isStopped } = endlessView()
  expect(await open.advance(ADVANCE, never)).toBe(false)
  expect(isStopped()).toBe(false)
  await expect.poll(isStopped, { timeout: 5000 }).toBe(true)
})

test('the scan stops with a request that is aborted', async () => {
  const { open, isStopped } = endlessView()
  await expect(open.advance(ADVANCE, AbortSignal.timeout(5))).rejects.toThrow()
  expect(isStopped()).toBe(true)
})

test('the scan stops when the view is cancelled', async () => {
  const { open, isStopped } = endlessView()
  await open.advance(ADVANCE, never)
  expect(await open.advance({ ...ADVANCE, isCancelled: true }, never)).toBe(true)
  expect(isStopped()).toBe(true)
})
