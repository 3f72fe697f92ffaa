import { execFile } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import type { Figure } from '../bench/report.ts'
import { residentMegabytes } from '../bench/usage.ts'
import { RIG_ADB_PORT } from '../support/rig-device.ts'
import { until } from '../support/until.ts'
import type { Bench } from './bench.ts'

const SAMPLES = 8
/** Code is compiled as rare paths are first taken. */
const HEAP_SLACK_MB = 3
/** Each ring is up to one block from full, and a stream may be between two buffers. */
const BUFFER_SLACK_MB = 5
/** The browser keeps up to six connections open as it sees fit, and the reader one for each device. */
const CLIENT_SLACK = 9

type Sample = Record<'memory' | 'adbSockets' | 'otherSockets' | 'processes', number>
type Usage = Sample & Record<'heap' | 'buffers', number>

async function sample({ server, devices }: Bench): Promise<Sample> {
  const { stdout } = await promisify(execFile)('ss', ['-Htanp'])
  const sockets = stdout.split('\n').filter((line) => line.includes(`pid=${server.pid},`))
  const adbSockets = sockets.filter((line) => line.includes(`:${RIG_ADB_PORT} `)).length
  const processes = (await Promise.all(devices.map((device) => device.processes(/\S/)))).flat().length
  return { memory: residentMegabytes(server.pid), adbSockets, otherSockets: sockets.length - adbSockets, processes }
}

/** RSS follows the collector's moods by a hundred megabytes, which would hide a leak that ends a week's run. */
async function liveMegabytes({ server, deck }: Bench): Promise<Pick<Usage, 'heap' | 'buffers'>> {
  const path = join(deck.home, 'heap.json')
  rmSync(path, { force: true })
  process.kill(server.pid, 'SIGUSR2')
  await until('the heap probe has answered', async () => readFileSync(path, 'utf8').endsWith('}'))
  const { heapUsed, arrayBuffers }: NodeJS.MemoryUsage = JSON.parse(readFileSync(path, 'utf8'))
  return { heap: Math.round(heapUsed / 1e5) / 10, buffers: Math.round(arrayBuffers / 1e5) / 10 }
}

/** The least of several samples, since a heartbeat or a call has a socket and a process for a moment. */
export async function measureUsage(bench: Bench): Promise<Usage> {
  const samples: Sample[] = []
  for (let count = 0; count < SAMPLES; count++, await sleep(150)) samples.push(await sample(bench))
  const least = (key: keyof Sample): number => Math.round(Math.min(...samples.map((usage) => usage[key])))
  return {
    ...(await liveMegabytes(bench)),
    memory: least('memory'),
    adbSockets: least('adbSockets'),
    otherSockets: least('otherSockets'),
    processes: least('processes'),
  }
}

export function flatness(before: Usage, after: Usage, { isWarm }: { isWarm: boolean }): Figure[] {
  const figure = (measure: string, key: keyof Usage, slack: number, unit = ''): Figure => ({
    measure: `${measure} at the end`,
    ours: `${after[key]}${unit}`,
    baseline: `at three fifths: ${before[key]}${unit}`,
    target: {
      text: slack ? `${slack}${unit} more` : 'no more',
      isMet: after[key] > 0 && after[key] <= before[key] + slack,
    },
  })
  return [
    { ...figure("The backend's RSS", 'memory', 0, ' MB'), target: undefined },
    figure('Its live heap', 'heap', isWarm ? HEAP_SLACK_MB : 3 * HEAP_SLACK_MB, ' MB'),
    figure('Its live buffers', 'buffers', isWarm ? BUFFER_SLACK_MB : 3 * BUFFER_SLACK_MB, ' MB'),
    figure('Its sockets to the adb server', 'adbSockets', 0),
    figure('Its other sockets', 'otherSockets', CLIENT_SLACK),
    figure('Processes on the devices', 'processes', 0),
  ]
}
