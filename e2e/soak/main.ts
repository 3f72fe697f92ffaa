// Runs inside the rig. Devices log numbered lines and crashes while everything around DroidDeck fails in turn.
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { type Figure, printFigures } from '../bench/report.ts'
import { Bench } from './bench.ts'
import { Faults } from './faults.ts'
import { flatness, measureUsage } from './flatness.ts'

/** In a shorter soak, the last process's rings are still filling, and its code is still being compiled. */
const WARM_MINUTES = 5

const { values } = parseArgs({
  options: { minutes: { type: 'string', default: '20' }, seed: { type: 'string', default: '1' } },
})
const minutes = Number(values.minutes)
const seed = Number(values.seed)
if (!(minutes >= 0.5 && minutes <= 600)) throw new Error('--minutes takes a number from 0.5 to 600.')
if (!Number.isSafeInteger(seed)) throw new Error('--seed takes a whole number.')
const totalMs = minutes * 60_000

async function* soak(): AsyncGenerator<Figure> {
  await using bench = await Bench.start(totalMs)
  const faults = new Faults(bench, seed, totalMs)
  // A kill gives back all memory, so one process has to live through the later part.
  await faults.run(0.4 * totalMs, { withKills: true })
  await faults.run(0.2 * totalMs, { withKills: false })
  await bench.untilRecovered()
  const before = await measureUsage(bench)
  await faults.run(0.4 * totalMs, { withKills: false })
  await bench.untilRecovered()
  const after = await measureUsage(bench)

  yield { measure: `Faults in ${minutes} min, seed ${seed}`, ours: faults.summary, baseline: '' }
  yield* bench.account()
  yield* flatness(before, after, { isWarm: minutes >= WARM_MINUTES })
}

// A soak that hangs has failed.
void sleep(totalMs + 300_000, null, { ref: false }).then(() => {
  throw new Error('The soak did not end within five minutes of its time.')
})
await printFigures(soak())
