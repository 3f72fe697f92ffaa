// Loaded into each of DroidDeck's threads by the soak. At SIGUSR2 the main thread and the log thread collect all
// garbage, and the sum of what is left is written down. The other threads come and go.
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { BroadcastChannel, isMainThread, threadName } from 'node:worker_threads'

async function liveMemory(): Promise<NodeJS.MemoryUsage> {
  // Buffers are freed on another thread, and what a finalizer lets go takes a second round.
  for (let round = 0; round < 2; round++, await sleep(100)) globalThis.gc?.()
  return process.memoryUsage()
}

const channel = new BroadcastChannel('heap-probe').unref()

if (isMainThread) {
  process.on('SIGUSR2', async () => {
    channel.postMessage('measure')
    const [own, [{ data: logs }]] = await Promise.all([liveMemory(), once(channel, 'message')])
    const sum = { heapUsed: own.heapUsed + logs.heapUsed, arrayBuffers: own.arrayBuffers + logs.arrayBuffers }
    writeFileSync(join(homedir(), 'heap.json'), JSON.stringify(sum))
  })
} else if (threadName === 'logs') channel.onmessage = async () => channel.postMessage(await liveMemory())
