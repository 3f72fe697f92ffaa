// What `logcat -S` (logd/LogStatistics.cpp) and `logcat -g` (logcat/logcat.cpp) print.
import { API, LOG_BUFFERS } from '@droiddeck/android'
import { MAX_PAYLOAD } from './entry.ts'
import { PRUNED_BY_UID } from './list-store.ts'
import type { Logd } from './logd.ts'
import { uidName } from './names.ts'

const LABEL_WIDTH = 9
const COLUMN_WIDTH = 19
const ANDROID_8_1 = 27
/** About what logd spends on its own tables, and up to Android 11 on each entry. */
const TABLES_BYTES = 3256
const LIST_ELEMENT_BYTES = 56

interface Amount {
  bytes: number
  count: number
}

const sum = (numbers: number[]): number => numbers.reduce((all, one) => all + one, 0)
const spell = ({ bytes, count }: Amount): string => `${bytes}/${count}`
const spellSum = (amounts: Amount[]): string =>
  spell({ bytes: sum(amounts.map(({ bytes }) => bytes)), count: sum(amounts.map(({ count }) => count)) })

/** A cell that is too wide runs into the next one with no space between, and the later cells keep their widths. */
function row(label: string, cells: string[]): string {
  const padded = cells.map((cell, index) => (index < cells.length - 1 ? cell.padEnd(COLUMN_WIDTH) : cell))
  return label.padEnd(LABEL_WIDTH) + padded.join('')
}

function table(logd: Logd, buffers: readonly number[]): string[] {
  const { sdk } = logd
  const names = buffers.map((buffer) => LOG_BUFFERS[buffer] ?? '')
  const totals = buffers.map((buffer) => logd.statisticsOf(buffer).total)
  const nows = buffers.map((buffer) => logd.statisticsOf(buffer).now)
  const nowCells = nows.map((now) => (now.count > 0 || sdk >= API.android14 ? spell(now) : ''))
  if (sdk < API.android8)
    return [row('size/num', names), row('Total', totals.map(spell)), row('Now', nowCells).trimEnd()]

  const overheads = buffers.map(
    (buffer, index) =>
      logd.consumed(buffer) + (sdk < API.android12 ? LIST_ELEMENT_BYTES * (nows[index]?.count ?? 0) : 0),
  )
  return [
    row('size/num', [...names, 'Total']),
    row('Total', [...totals.map(spell), spellSum(totals)]),
    row('Now', [...nowCells, spellSum(nows)]),
    // logd leaves a span blank whenever it doubts it, and here it always does.
    ...(sdk < ANDROID_8_1 ? [] : [row('Logspan', [...names.map(() => ''), ''])]),
    row('Overhead', [...overheads.map((bytes) => String(bytes || '')), String(sum(overheads) + TABLES_BYTES)]),
  ]
}

function chattiest(logd: Logd, buffer: number): string[] {
  const { noisiest } = logd.statisticsOf(buffer)
  if (noisiest.length === 0) return []
  const isPruned = PRUNED_BY_UID.includes(buffer)
  const line = (left: string, size: string, pruned: string): string =>
    (left + size.padStart(65 - left.length) + (isPruned ? pruned.padStart(14) : '')).trimEnd()
  return [
    '',
    line(`Chattiest UIDs in ${LOG_BUFFERS[buffer]} log buffer:`, 'Size', '+/-  Pruned'),
    line('UID   PACKAGE', 'BYTES', 'NUM'),
    ...noisiest.map(([uid, { bytes, pruned }]) =>
      line(`${String(uid).padEnd(5)} ${uidName(uid)}`, String(bytes), String(pruned || '')),
    ),
    '',
  ]
}

export function statisticsReport(logd: Logd, buffers: readonly number[]): string {
  const lines = [...table(logd, buffers), ...buffers.flatMap((buffer) => chattiest(logd, buffer))]
  const text = `${lines.join('\n')}\n`
  return logd.statisticsFault === 'garbled' ? text.replace(/\d+\/\d+/g, 'n/a') : text
}

function inUnits(bytes: number, sdk: number): string {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10))
  const value = Math.floor(bytes / 1024 ** power)
  const prefix = ['', 'K', 'M', 'G'][power]
  return sdk < API.android10 ? `${value}${prefix}b` : `${value} ${prefix}${prefix && 'i'}B`
}

export function sizeReport(logd: Logd, buffer: number): string {
  const { sdk } = logd
  const { size, now } = logd.statisticsOf(buffer)
  const readable = sdk < API.android12 ? '' : `, ${inUnits(now.bytes, sdk)} readable`
  const use = `${inUnits(logd.consumed(buffer), sdk)} consumed${readable}`
  const unit = sdk < API.android10 ? 'b' : ' B'
  const limits = `max entry is 5120${unit}, max payload is ${MAX_PAYLOAD}${unit}`
  return `${LOG_BUFFERS[buffer]}: ring buffer is ${inUnits(size, sdk)} (${use}), ${limits}\n`
}
