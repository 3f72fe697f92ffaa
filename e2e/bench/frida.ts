import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { FridaWorld, NODE_STAND_IN } from '../frida/stand-in/world.ts'
import { DroidDeck, type Running } from '../support/droiddeck.ts'
import { expectEqual, type Figure } from './report.ts'

const RATE = 10_000
const SECONDS = 30
const SENT = RATE * SECONDS
const MAX_GROWTH_MB = 32

const SOURCE = `const start = Date.now(); let sent = 0
const timer = setInterval(() => {
  const due = Math.min(${SENT}, (Date.now() - start) * ${RATE / 1000})
  while (sent < due) send({ n: ++sent, target: 'libc.so!open', args: ['0x7f3a2c001240', '0x80000', '0x0', '0x0'], result: '0x2a' })
  if (sent === ${SENT}) clearInterval(timer)
}, 5)`

const residentMb = (pid: number): number =>
  Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024

/** The reader stalls now and then, so that the ring overflows. */
async function readFlood(
  api: Running['api'],
  sessionId: string,
  residentNow: () => number,
): Promise<Record<'read' | 'dropped' | 'seconds' | 'peakMb', number>> {
  const { scriptId } = await api.frida.load.mutate({ sessionId, source: SOURCE })
  const startedAt = performance.now()
  let cursor = 0
  let read = 0
  let dropped = 0
  let peakMb = 0
  for (let round = 0; cursor < SENT && performance.now() - startedAt < 2000 * SECONDS; round++) {
    const page = await api.frida.events.mutate({ scriptId, cursor, limit: 1000, waitMs: 1000 })
    for (const [index, { payload }] of page.events.entries())
      expectEqual('an event', Object(payload).n, cursor + page.droppedCount + index + 1)
    cursor = page.nextCursor
    read += page.events.length
    dropped += page.droppedCount
    peakMb = Math.max(peakMb, residentNow())
    await sleep(round % 50 === 49 ? 500 : 20)
  }
  return { read, dropped, peakMb, seconds: (performance.now() - startedAt) / 1000 }
}

async function* flood(backend: 'node' | 'python'): AsyncGenerator<Figure> {
  const { FRIDA_MODULE, FRIDA_PYTHON = 'python3', PATH, PYTHONPATH } = process.env
  await using stack = new AsyncDisposableStack()
  const world = stack.use(await FridaWorld.start())
  const real = FRIDA_MODULE ? stack.adopt(spawn('perl', ['-e', 'sleep 200']), (child) => void child.kill()) : null
  if (real) await once(real, 'spawn')
  const frida = {
    backend,
    pythonExecutable: FRIDA_PYTHON,
    modulePath: FRIDA_MODULE ?? NODE_STAND_IN,
    capabilityProfile: 'full' as const,
    devices: [{ alias: 'here', kind: 'local' as const }],
  }
  const deck = stack.use(await DroidDeck.create({ settings: { frida } }))
  Object.assign(deck.env, real ? { PATH, PYTHONPATH } : { PATH, ...world.env })
  const { api, pid } = await deck.serve()
  const { sessionId } = await api.frida.attach.mutate({ target: real?.pid ?? world.local.start({ name: 'app' }) })
  const worker = Number(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'))
  const residentNow = (): number => residentMb(pid) + residentMb(worker)
  // The backend's heap takes about this long to reach its working size.
  const first = await readFlood(api, sessionId, residentNow)
  const { read, dropped, seconds, peakMb } = await readFlood(api, sessionId, residentNow)
  const on = `${backend === 'node' ? 'Node' : 'Python'} worker${real ? ' on a real Frida' : ''}`
  yield {
    measure: `10,000 Frida events a second for 30 s, ${on}`,
    ours: `${read.toLocaleString('en')} read and ${dropped.toLocaleString('en')} dropped, in ${seconds.toFixed(1)} s`,
    baseline: `sent: ${SENT.toLocaleString('en')}`,
    target: { text: 'the same sum', isMet: read + dropped === SENT && seconds < SECONDS + 2 },
  }
  yield {
    measure: 'Memory of backend and worker meanwhile (peak RSS)',
    ours: `${peakMb.toFixed(0)} MB`,
    baseline: `in the same flood before it: ${first.peakMb.toFixed(0)} MB`,
    target: { text: `${MAX_GROWTH_MB} MB more`, isMet: peakMb - first.peakMb <= MAX_GROWTH_MB },
  }
}

export async function* frida(): AsyncGenerator<Figure> {
  yield* flood('node')
  yield* flood('python')
}
