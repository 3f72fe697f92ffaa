// Sets what DroidDeck has of a rig device's log against what its logd accepted.
import { randomBytes } from 'node:crypto'
import { expect } from 'vitest'
import { SteadyLog } from '../bench/steady-log.ts'
import { entry } from '../support/entries.ts'
import { startOnRig } from './rig-core.ts'

export const KB = 1024
const TAG = 'Line'
/** Longer than the 10 s between two counts of an idle log. */
const SETTLE = { timeout: 25_000, interval: 250 }

/** The padding is random, since logd compresses from Android 12 and would otherwise hold far more lines than usual. */
const padded = (number, bytes) => `${number} ${randomBytes(bytes).toString('hex')}`.slice(0, bytes - TAG.length - 3)

/** A device whose log DroidDeck is following, and which has logged one line. */
export async function followedLog(sdk, logSize = 256 * KB, prepare = () => undefined) {
  const rig = await startOnRig({ sdk, logSize, prepare })
  const { device, api } = rig
  const accepted = device.recordAccepted()
  let count = 0
  const line = (fields = {}, bytes = 100) => entry(padded(count++, bytes), { tag: TAG, ...fields })
  const write = (lines, fields = {}) => device.log(...Array.from({ length: lines }, () => line(fields)))
  const isFollowed = async () => (await device.processes(/logcat.* -B .*-T/)).length > 0

  async function read() {
    const pages = [await api.logcat.read.mutate({ tag: TAG, since: '2001-01-01T00:00Z', tail: 1 })]
    const first = `${pages[0].nextCursor.split(':')[0]}:0`
    pages[0] = await api.logcat.read.mutate({ tag: TAG, cursor: first, tail: 20_000 })
    while (pages.at(-1).truncated) {
      pages.push(await api.logcat.read.mutate({ tag: TAG, cursor: pages.at(-1).nextCursor, tail: 20_000 }))
    }
    return { entries: pages.flatMap(({ entries }) => entries), gaps: pages.flatMap(({ gaps }) => gaps) }
  }

  async function books() {
    const { entries, gaps } = await read()
    const have = new Set(entries.map(({ message }) => message))
    const missing = accepted.filter(({ message, tag }) => tag === TAG && !have.has(message))
    const spans = gaps.map(({ from, to }) => [from ? Date.parse(from) : 0, to ? Date.parse(to) : 0])
    const isInGap = ({ time }) => spans.some(([from, to]) => from <= Math.floor(time) && Math.floor(time) <= to)
    return {
      gaps,
      lost: missing.length,
      spanned: accepted.filter(isInGap).length,
      outsideGaps: missing.filter((one) => !isInGap(one)).length,
      repeated: entries.length - have.size,
      miscounted: gaps.reduce((sum, gap) => sum + gap.count, 0) - missing.length,
      backwards: spans.filter(([from, to]) => to < from).length,
    }
  }

  /** Waits until the books balance, and gives them. Up to Android 11 a count may be off. */
  async function balanced({ isCounted = sdk > 30 } = {}) {
    const sound = { outsideGaps: 0, repeated: 0, backwards: 0, ...(isCounted && { miscounted: 0 }) }
    await expect.poll(books, SETTLE).toMatchObject(sound)
    return books()
  }

  await write(1)
  await balanced()
  await expect.poll(isFollowed).toBe(true)
  return {
    ...rig,
    line,
    write,
    read,
    books,
    balanced,
    SETTLE,
    /** Waits for a flow by its lines and not by time, since a busy machine writes slower. */
    async linesLater(lines) {
      const total = accepted.length + lines
      await expect.poll(() => accepted.length, { interval: 10 }).toBeGreaterThan(total)
    },
    /** Logs at a steady rate while `work` runs. */
    async flowing(linesPerSecond, bytes, work) {
      using flow = new SteadyLog([device], linesPerSecond, 0, () => line({}, bytes))
      await work()
      await flow.stop()
    },
    async frozen(work) {
      await device.fault('pause')
      await work()
      await device.fault('resume')
    },
    async outage(work) {
      await device.fault('kill')
      await work()
      await device.fault('start')
      await device.connect()
      await expect.poll(isFollowed).toBe(true)
    },
  }
}
