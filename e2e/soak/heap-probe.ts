// Loaded into DroidDeck by the soak. At SIGUSR2 it collects all garbage, and writes down what is left.
import { writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

process.on('SIGUSR2', async () => {
  // Buffers are freed on another thread, and what a finalizer lets go takes a second round.
  for (let round = 0; round < 2; round++, await sleep(100)) globalThis.gc?.()
  writeFileSync(join(homedir(), 'heap.json'), JSON.stringify(process.memoryUsage()))
})
