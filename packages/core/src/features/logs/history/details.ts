// The processes and markers of some rows, which are stored as JSON.

import type { LogBlock } from '../ring/block.ts'
import type { GapMarker, Marker } from '../ring/markers.ts'
import type { LoggedProcess } from '../store/rows.ts'
import { processId, setProcessId } from './process-ids.ts'

/** Consecutive rows of a block: from `from` up to, and without, `to`. */
export interface BlockRows {
  block: LogBlock
  from: number
  to: number
}

export interface Details {
  /** Those that wrote the entries, by slot. */
  processes: LoggedProcess[]
  /** By row. */
  markers: Map<number, Marker>
  markerTimes: Map<number, { time: number; loggedAt: number }>
}

export type ProcessRecord = [id: number, pid: number, uid: number, name: string | null, app: string | null]

type WithRecord<Kind> = Kind extends { process: unknown }
  ? Omit<Kind, 'process'> & { process: ProcessRecord | null }
  : Kind
export type GapRecord = WithRecord<GapMarker>

export interface DetailsRecord {
  processes: ProcessRecord[]
  markers: [row: number, time: number, loggedAt: number, marker: WithRecord<Marker>][]
}

/** `seq` is a row that names the process. */
export function processRecordOf(process: LoggedProcess, seq: () => number): ProcessRecord {
  const id = processId(process) ?? seq()
  setProcessId(process, id)
  return [id, process.pid, process.uid, process.name, process.package]
}

export function markerRecordOf<Kind extends Marker>(marker: Kind, seq: number): WithRecord<Kind> {
  if (!('process' in marker)) return marker as WithRecord<Kind>
  return { ...marker, process: marker.process && processRecordOf(marker.process, () => seq) } as WithRecord<Kind>
}

/** Gives an id to each process of the rows that has none. */
function identifyProcesses({ block, from, to }: BlockRows, usedSlots: readonly number[]): void {
  const { priorities, processes, markers, firstSeq } = block
  const firstRows: [row: number, process: LoggedProcess][] = []
  let row = from
  // The slots are in the order of their first rows.
  for (const slot of usedSlots) {
    const process = processes.values[slot] as LoggedProcess
    if (processId(process) !== undefined) continue
    while (row < to && (processes.slots[row] !== slot || priorities[row] === 0)) row++
    firstRows.push([row, process])
  }
  for (const [markerRow, marker] of markers) {
    if (markerRow >= from && markerRow < to && 'process' in marker && marker.process)
      firstRows.push([markerRow, marker.process])
  }
  for (const [firstRow, process] of firstRows.sort(([a], [b]) => a - b))
    processRecordOf(process, () => firstSeq + firstRow)
}

export function detailsRecordOf(rows: BlockRows, usedSlots: readonly number[]): DetailsRecord {
  const { block, from, to } = rows
  identifyProcesses(rows, usedSlots)
  const processes = usedSlots.map((slot) =>
    processRecordOf(block.processes.values[slot] as LoggedProcess, () => block.firstSeq + from),
  )
  const markers: DetailsRecord['markers'] = []
  for (const [row, marker] of block.markers) {
    if (row < from || row >= to) continue
    markers.push([row - from, block.time(row), block.loggedAt[row] ?? 0, markerRecordOf(marker, block.firstSeq + row)])
  }
  return { processes, markers }
}

/** Turns records into objects, one for each process. The record that it is given last is the one that holds. */
export class DetailsReader {
  readonly #processes = new Map<number, LoggedProcess>()
  readonly #gaps = new Map<number, GapMarker>()

  details(record: DetailsRecord): Details {
    const processes = record.processes.map((process) => this.#process(process))
    const details: Details = { processes, markers: new Map(), markerTimes: new Map() }
    for (const [row, time, loggedAt, markerRecord] of record.markers) {
      const marker = this.#marker(markerRecord)
      if (marker.kind === 'gap') this.#gaps.set(marker.seq, marker)
      details.markers.set(row, marker)
      details.markerTimes.set(row, { time, loggedAt })
    }
    return details
  }

  /** Changes what it has read so far. */
  amend(processes: readonly ProcessRecord[], gaps: readonly GapRecord[]): void {
    for (const record of gaps) {
      const gap = this.#gaps.get(record.seq)
      // A gap's record may be older than the name that its process has by now.
      const process = record.process && (this.#processes.get(record.process[0]) ?? this.#process(record.process))
      if (gap) Object.assign(gap, record, { process })
    }
    for (const record of processes) if (this.#processes.has(record[0])) this.#process(record)
  }

  #process([id, pid, uid, name, app]: ProcessRecord): LoggedProcess {
    const known = this.#processes.get(id)
    if (known) return Object.assign(known, { uid, name, package: app })
    const process = { pid, uid, name, package: app }
    this.#processes.set(id, process)
    setProcessId(process, id)
    return process
  }

  #marker(record: WithRecord<Marker>): Marker {
    if (!('process' in record)) return record
    return { ...record, process: record.process && this.#process(record.process) } as Marker
  }
}
