import { setTimeout as sleep } from 'node:timers/promises'
import type { Figure } from '../bench/report.ts'
import { residentMegabytes, socketCount } from '../bench/usage.ts'
import type { Bench } from './bench.ts'

const SAMPLES = 8
/** V8 collects the rings' old blocks only once 64 MB of them have gathered. */
const MEMORY_SLACK_MB = 64

type Usage = Record<'memory' | 'sockets' | 'processes', number>

/** The least of several samples, since a heartbeat or a call has a socket and a process for a moment. */
export async function measureUsage({ server, devices }: Bench): Promise<Usage> {
  const samples: Usage[] = []
  for (let count = 0; count < SAMPLES; count++, await sleep(150)) {
    const lists = await Promise.all(devices.map((device) => device.processes(/\S/)))
    samples.push({
      memory: residentMegabytes(server.pid),
      sockets: socketCount(server.pid),
      processes: lists.flat().length,
    })
  }
  const least = (key: keyof Usage): number => Math.round(Math.min(...samples.map((sample) => sample[key])))
  return { memory: least('memory'), sockets: least('sockets'), processes: least('processes') }
}

export function flatness(before: Usage, after: Usage): Figure[] {
  const figure = (measure: string, key: keyof Usage, slack: number, unit = ''): Figure => ({
    measure: `${measure} at the end`,
    ours: `${after[key]}${unit}`,
    baseline: `at three fifths: ${before[key]}${unit}`,
    target: { text: slack ? `${slack}${unit} more` : 'no more', isMet: after[key] <= before[key] + slack },
  })
  return [
    figure('Backend memory (RSS)', 'memory', MEMORY_SLACK_MB, ' MB'),
    figure("The backend's sockets", 'sockets', 0),
    figure('Processes on the devices', 'processes', 0),
  ]
}
