// Android 13's `logcat -B` holds its last 4 KB back, so a line on a quiet device does not come by itself.
import { setTimeout as sleep } from 'node:timers/promises'
import { API } from '@droiddeck/android'
import { PHONE_LOG_SIZE } from '@droiddeck/simulator'
import { DroidDeck } from '../support/droiddeck.ts'
import { entry } from '../support/entries.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { type Figure, ms } from './report.ts'

const LINES = 20
const TIMEOUT_MS = 3000
const TARGET_MS = 300

/** From the write to the wait's answer, for lines that come after ever longer silences. Infinity if one is missed. */
async function slowestWait(sdk: number): Promise<number> {
  await using device = await RigDevice.start({ sdk, logSize: PHONE_LOG_SIZE })
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  await device.log(entry('backlog'))
  const { api } = await deck.serve()
  let slowest = 0
  for (let number = 0; number < LINES; number++) {
    const pattern = `lone line ${number}!`
    const quietMs = 200 + 70 * number
    const { nextCursor: cursor } = await api.logcat.read.mutate({ tail: 1 })
    const timeoutMs = quietMs + TIMEOUT_MS
    const waiting = api.waits.until.mutate({ condition: 'logcat-pattern', pattern, cursor, timeoutMs })
    await sleep(quietMs)
    const loggedAt = performance.now()
    await device.log(entry(pattern))
    if (!(await waiting).matched) return Number.POSITIVE_INFINITY
    slowest = Math.max(slowest, performance.now() - loggedAt)
  }
  return slowest
}

export async function* heldLine(): AsyncGenerator<Figure> {
  const held = await slowestWait(API.android13)
  const direct = await slowestWait(API.android14)
  yield {
    measure: `A lone line on a quiet Android 13: from write to the end of a wait, slowest of ${LINES}`,
    ours: ms(held),
    baseline: `on Android 14: ${ms(direct)}`,
    target: { text: `${TARGET_MS} ms`, isMet: held <= TARGET_MS },
  }
}
