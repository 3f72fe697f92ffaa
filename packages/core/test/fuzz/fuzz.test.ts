// FUZZ=100 makes it a hundred times as long, and SEED varies it.
import * as fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { mutated } from './mutations.ts'
import { openTargets } from './targets.ts'
import { faultOf } from './verdict.ts'

const SCALE = Number(process.env.FUZZ ?? 1)
/** Linear work on this takes milliseconds, and quadratic work minutes. */
const LONG_BYTES = 500_000

const { pure, withIo, close } = await openTargets()
afterAll(close)

const plan = (targets, runs) => Object.entries(targets).map(([name, target]) => [name, target, runs])

test.each([...plan(pure, 300), ...plan(withIo, 50)])(
  'damaged %s give a sound value or a proper refusal',
  async (_, target, runs) => {
    const isSound = async (input) => void expect(await faultOf(target, input)).toBeNull()
    await fc.assert(fc.property(mutated(target.samples, 300), isSound), { numRuns: runs * SCALE })
    // Shrinking a hang would take a hang's time for each step.
    await fc.assert(fc.property(fc.noShrink(mutated(target.samples, LONG_BYTES)), isSound), { numRuns: 2 * SCALE })
  },
  30_000 * SCALE,
)
