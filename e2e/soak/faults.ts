// The faults run in lanes side by side, so they overlap in every way. The seed fixes each lane's order and lengths.
import { createWriteStream, rmSync } from 'node:fs'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { inRig, type RigDevice } from '../support/rig-device.ts'
import { until } from '../support/until.ts'
import type { Bench } from './bench.ts'

/** Longer than the heartbeat needs to call a device unresponsive. */
const LONGEST_MS = 20_000

/** It starts the fault, waits for `lasting`, and ends the fault. */
type Fault = (lasting: () => Promise<void>) => Promise<void>

interface Lane {
  faults: Record<string, Fault>
  /** From 0 up to 1. */
  random(): number
}

function randomNumbers(seed: number): () => number {
  let state = (Math.abs(seed) % 0x7ffffffe) + 1
  const next = (): number => {
    state = (state * 48271) % 0x7fffffff
    return state / 0x7fffffff
  }
  // The first numbers of neighbouring seeds are alike.
  for (let count = 0; count < 5; count++) next()
  return next
}

function deviceFaults(device: RigDevice): Lane['faults'] {
  const between =
    (start: 'kill' | 'pause', end: 'start' | 'resume'): Fault =>
    async (lasting) => {
      await device.fault(start)
      await lasting()
      await device.fault(end)
    }
  return { 'adbd killed': between('kill', 'start'), 'adbd frozen': between('pause', 'resume') }
}

const KILL = 'DroidDeck killed'

/** These two take turns, since a new DroidDeck does not know which network devices a server has lost. */
function hostFaults(bench: Bench): Lane['faults'] {
  return {
    async 'adb server restarted'(lasting) {
      await inRig('adb', ['kill-server'])
      await lasting()
      await inRig('adb', ['start-server'])
      await until('DroidDeck has connected every device again', async () => {
        const listed = await inRig('adb', ['devices'])
        return bench.devices.every(({ serial }) => listed.includes(serial))
      })
    },
    async [KILL](lasting) {
      bench.noteKill()
      await bench.server.stop('SIGKILL')
      await lasting()
      bench.server = await bench.deck.serve()
      await bench.server.api.devices.list.mutate({})
    },
  }
}

function diskFaults(bench: Bench): Lane['faults'] {
  const path = join(bench.deck.dataDir, 'filler')
  const endless = function* (): Generator<Buffer> {
    for (const zeros = Buffer.alloc(2 ** 20); ; ) yield zeros
  }
  return {
    async 'disk full'(lasting) {
      bench.diskFullUntil = Number.POSITIVE_INFINITY
      await pipeline(Readable.from(endless()), createWriteStream(path)).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ENOSPC') throw error
      })
      await lasting()
      rmSync(path)
      bench.diskFullUntil = Date.now()
    },
  }
}

function browserFaults(bench: Bench): Lane['faults'] {
  return {
    async 'browser stalled'(lasting) {
      // DroidDeck may be down just now. The page is opened again next time.
      await bench.showPanel().catch(() => null)
      process.kill(-bench.browserPid, 'SIGSTOP')
      await lasting()
      process.kill(-bench.browserPid, 'SIGCONT')
    },
  }
}

export class Faults {
  readonly #lanes: Lane[]
  readonly #longestMs: number
  readonly #counts = new Map<string, number>()

  constructor(bench: Bench, seed: number, totalMs: number) {
    const all = [...bench.devices.map(deviceFaults), hostFaults(bench), diskFaults(bench), browserFaults(bench)]
    this.#lanes = all.map((faults, index) => ({ faults, random: randomNumbers(seed * 1000 + index) }))
    this.#longestMs = Math.min(LONGEST_MS, totalMs / 10)
  }

  get summary(): string {
    return [...this.#counts]
      .map(([name, count]) => `${name} ${count}`)
      .sort()
      .join(', ')
  }

  /** Each lane has each of its faults once, and then goes on at random until the time is up. */
  async run(milliseconds: number, { withKills }: { withKills: boolean }): Promise<void> {
    const end = Date.now() + milliseconds
    const runLane = async ({ faults, random }: Lane): Promise<void> => {
      const names = Object.keys(faults).filter((name) => withKills || name !== KILL)
      const owed = withKills ? [...names] : []
      while (owed.length > 0 || Date.now() < end) {
        const calmMs = random() * this.#longestMs * (owed.length > 0 ? 0.5 : 3)
        const lengthMs = random() * this.#longestMs
        const isOwed = owed.length > 0
        const name = owed.shift() ?? names[Math.floor(random() * names.length)] ?? ''
        if (!isOwed && Date.now() + calmMs > end) return sleep(Math.max(0, end - Date.now()))
        await sleep(calmMs)
        this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1)
        await faults[name]?.(() => sleep(lengthMs))
      }
    }
    await Promise.all(this.#lanes.map(runLane))
  }
}
