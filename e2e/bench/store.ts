// What a big ledger, and another process that is stuck in the store, cost the other callers.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { Store } from '../../packages/core/src/kernel/store/store.ts'
import { fillLedger } from '../../packages/core/test/ledger.ts'
import { DroidDeck, type Running } from '../support/droiddeck.ts'
import { crashEntry, entry } from '../support/entries.ts'
import { McpAgent } from '../support/mcp.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { expectEqual, type Figure, grouped, median, ms, ratioFigure, timed } from './report.ts'

const LEDGER_ROWS = 200_000
const CRASHES = 50
const PROBE_EVERY_MS = 5
const STORIES_WITHIN_MS = 60_000
const SEARCHES = 200

const SUSPEND_IN_A_WRITE = `
  const database = new (require('node:sqlite').DatabaseSync)(process.argv[1], { timeout: 5000 })
  database.exec('BEGIN IMMEDIATE')
  require('node:fs').writeSync(1, 'locked')
  process.kill(process.pid, 'SIGSTOP')`

/** The slowest of the requests that are sent from the first crash until every story is stored. */
async function longestStall(ledgerRows: number): Promise<number> {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const { api } = await deck.serve()
  await api.crashes.report.mutate({})
  using stack = new DisposableStack()
  const store = stack.adopt(new Store(deck.dataDir), (opened) => opened.close())
  const [{ key = 0 } = {}] = store.all<{ key: number }>('SELECT key FROM devices WHERE hardware GLOB :real', {
    real: 'real:*',
  })
  fillLedger(store, key, ledgerRows)
  store.all('PRAGMA wal_checkpoint(TRUNCATE)')
  const probe = (): Promise<number> => timed(() => api.devices.list.mutate({}))
  const stories = (): number =>
    store.all('SELECT id FROM stories JOIN crashes ON id = crash WHERE deviceKey = :key', { key }).length
  for (let run = 0; run < 20; run++) await probe()

  device.log(...Array.from({ length: CRASHES }, (_, index) => crashEntry(30_000 + index, `Crash${index}E`)))
  let longest = 0
  for (const end = Date.now() + STORIES_WITHIN_MS; stories() < CRASHES && Date.now() < end; ) {
    longest = Math.max(longest, await probe())
    await sleep(PROBE_EVERY_MS)
  }
  expectEqual('stories', stories(), CRASHES)
  return longest
}

async function crashStall(): Promise<Figure> {
  const small = await longestStall(100)
  const big = await longestStall(LEDGER_ROWS)
  return {
    measure: `${CRASHES} distinct crashes with ${grouped(LEDGER_ROWS)} ledger rows: the slowest other request`,
    ours: ms(big),
    baseline: `with 100 rows: ${ms(small)}`,
    target: { text: '50 ms', isMet: big <= 50 },
  }
}

/** Each search finds a line that was logged just before it, so capture has to go on too. */
async function searchTimes(agent: McpAgent, device: RigDevice, phase: string): Promise<number[]> {
  const times: number[] = []
  for (let run = 0; run < SEARCHES; run++) {
    const keyword = `${phase}#${run}#`
    device.log(entry(`${keyword} was logged`))
    await sleep(20)
    let text = ''
    const search = async (): Promise<void> => {
      text = await agent.call('adb_logcat', { keyword })
    }
    times.push(await timed(search))
    for (let retry = 0; retry < 100 && !text.includes('was logged'); retry++) await sleep(20).then(search)
    expectEqual(`whether ${keyword} was captured`, text.includes('was logged'), true)
  }
  return times
}

async function changeRefusal({ api }: Running): Promise<number> {
  let outcome = ''
  const time = await timed(async () => {
    outcome = await api.shell.run.mutate({ command: 'touch /sdcard/mark' }).then(String, String)
  })
  expectEqual('whether the error says why', outcome.includes('suspended'), true)
  return time
}

async function* suspendedWriter(): AsyncGenerator<Figure> {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const server = await deck.serve()
  await server.api.crashes.report.mutate({})
  await using agent = await new McpAgent().connect(deck)
  const usual = await searchTimes(agent, device, 'usual')

  using stack = new DisposableStack()
  const args = ['--no-warnings', '-e', SUSPEND_IN_A_WRITE, new Store(deck.dataDir).path]
  const writer = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  stack.defer(() => void writer.kill('SIGKILL'))
  await once(writer.stdout, 'data')
  const locked = await searchTimes(agent, device, 'locked')
  const measure = "An agent's `adb_logcat`, with another process suspended inside a write"
  yield ratioFigure(`${measure}, median`, median(locked), 'usually', median(usual), 2)
  yield { measure: 'The same, slowest', ours: ms(Math.max(...locked)), baseline: `usually: ${ms(Math.max(...usual))}` }
  const first = await changeRefusal(server)
  const next = await changeRefusal(server)
  yield {
    measure: 'The same: a change fails after',
    ours: `${ms(first)}, and the next after ${ms(next)}`,
    baseline: '',
  }
}

export async function* store(): AsyncGenerator<Figure> {
  yield await crashStall()
  yield* suspendedWriter()
}
