// The lives of processes, for the timeline.

import { Pacer } from '../../../kernel/async/pacer.ts'
import { processId } from '../history/process-ids.ts'
import type { RingLog } from '../sources/ring-log.ts'
import { type Life, type LivesRequest, timeOnAxis } from '../store/axis.ts'
import type { LoggedProcess } from '../store/rows.ts'
import type { LogPart } from './log-part.ts'
import { partsOf, RECENT_ENTRIES } from './log-parts.ts'
import { partsWithin } from './timeline.ts'

interface Moment {
  time: number
  loggedAt: number
}

type Happening =
  | { kind: 'reboot'; at: Moment }
  | { kind: 'started' | 'seen'; at: Moment; process: LoggedProcess }
  | { kind: 'ended'; at: Moment; process: LoggedProcess; reason: string | null }

/** Of stored blocks, for the apps that were last asked about. A timeline asks again every second. */
const known = new WeakMap<LogPart, { key: string; revision: number; happenings: readonly Happening[] }>()

/** A process that a block has, and whose start the log lacks, is seen at that block's first row. */
function happeningsIn(part: LogPart, apps: ReadonlySet<string>): Happening[] {
  const { markers, processes } = part.details()
  const isWanted = (process: LoggedProcess): boolean => apps.has(process.package ?? '')
  const moment = (row: number): Moment => part.markerTimes(row)
  const start = { time: part.firstTime, loggedAt: part.firstLoggedAt }
  const marked = [...markers].flatMap(([row, marker]): Happening[] => {
    if (marker.kind === 'gap') return marker.reason === 'reboot' ? [{ kind: 'reboot', at: moment(row) }] : []
    if (marker.kind === 'cleared' || !isWanted(marker.process)) return []
    const { process, reason } = marker
    if (marker.kind === 'process-started') return [{ kind: 'started', at: moment(row), process }]
    return [
      { kind: 'seen', at: start, process },
      { kind: 'ended', at: moment(row), process, reason },
    ]
  })
  return [...marked, ...processes.filter(isWanted).map((process): Happening => ({ kind: 'seen', at: start, process }))]
}

export async function livesOf(log: RingLog, request: LivesRequest): Promise<Life[]> {
  const { now, skewMs, from = Number.NEGATIVE_INFINITY, to = Number.POSITIVE_INFINITY } = request
  const apps = new Set(request.apps)
  const key = JSON.stringify(request.apps)
  const all = partsOf(log)
  const firstSeq = partsWithin(log, { from, to: Number.POSITIVE_INFINITY, skewMs })[0]?.firstSeq ?? all.endSeq
  const endSeq = partsWithin(log, { from: Number.NEGATIVE_INFINITY, to, skewMs }).at(-1)?.endSeq ?? 1
  // The rows around the stretch tell when its lives began and ended.
  const fromSeq = all.reachingBack(firstSeq, RECENT_ENTRIES)[0]?.firstSeq ?? firstSeq
  const pacer = new Pacer(new AbortController().signal)
  const lives = new Map<number | LoggedProcess, { life: Life; uid: number }>()
  let sinceReboot: Life[] = []
  for (const part of all.between(fromSeq, endSeq + RECENT_ENTRIES)) {
    const cached = known.get(part)
    const isCurrent = cached?.key === key && cached.revision === part.revision
    const happenings = isCurrent ? cached.happenings : happeningsIn(part, apps)
    if (part.stored && !isCurrent) known.set(part, { key, revision: part.revision, happenings })
    for (const happening of happenings) {
      const time = timeOnAxis(happening.at.time, happening.at.loggedAt, skewMs)
      if (happening.kind === 'reboot') {
        for (const life of sinceReboot) life.to = Math.min(life.to, time)
        sinceReboot = []
        continue
      }
      const { process } = happening
      const id = processId(process) ?? process
      const life = lives.get(id)?.life ?? { pid: process.pid, name: process.name, from: time, to: now, reason: null }
      if (!lives.has(id)) sinceReboot.push(life)
      lives.set(id, { life, uid: process.uid })
      if (happening.kind === 'ended') Object.assign(life, { to: time, reason: happening.reason })
    }
    if (part.stored && pacer.isDue) await pacer.pause()
  }

  const inOrder = [...lives.values()].sort((a, b) => a.life.from - b.life.from)
  const open = new Map<string, Life>()
  for (const { life, uid } of inOrder) {
    const earlier = open.get(`${uid} ${life.name}`)
    if (earlier && life.from > earlier.from) earlier.to = Math.min(earlier.to, life.from)
    open.set(`${uid} ${life.name}`, life)
  }
  return inOrder.map(({ life }) => life).filter((life) => life.to >= from && life.from <= to)
}
