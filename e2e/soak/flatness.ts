import { execFile } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import type { Figure } from '../bench/report.ts'
import { residentMegabytes } from '../bench/usage.ts'
import { RIG_ADB_PORT } from '../support/rig-device.ts'
import type { Bench } from './bench.ts'

const SAMPLES = 8
/** V8 collects the rings' old blocks only once 64 MB of them have gathered. */
const MEMORY_SLACK_MB = 64
/** The browser keeps up to six connections open as it sees fit, and the reader one for each device. */
const CLIENT_SLACK = 9

type Usage = Record<'memory' | 'adbSockets' | 'otherSockets' | 'processes', number>

async function sample({ server, devices }: Bench): Promise<Usage> {
  const { stdout } = await promisify(execFile)('ss', ['-Htanp'])
  const sockets = stdout.split('\n').filter((line) => line.includes(`pid=${server.pid},`))
  const adbSockets = sockets.filter((line) => line.includes(`:${RIG_ADB_PORT} `)).length
  const processes = (await Promise.all(devices.map((device) => device.processes(/\S/)))).flat().length
  return { memory: residentMegabytes(server.pid), adbSockets, otherSockets: sockets.length - adbSockets, processes }
}

/** The least of several samples, since a heartbeat or a call has a socket and a process for a moment. */
export async function measureUsage(bench: Bench): Promise<Usage> {
  const samples: Usage[] = []
  for (let count = 0; count < SAMPLES; count++, await sleep(150)) samples.push(await sample(bench))
  const least = (key: keyof Usage): number => Math.round(Math.min(...samples.map((usage) => usage[key])))
  return {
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
    { ...figure('Backend memory (RSS)', 'memory', MEMORY_SLACK_MB, ' MB'), ...(!isWarm && { target: undefined }) },
    figure('Its sockets to the adb server', 'adbSockets', 0),
    figure('Its other sockets', 'otherSockets', CLIENT_SLACK),
    figure('Processes on the devices', 'processes', 0),
  ]
}
