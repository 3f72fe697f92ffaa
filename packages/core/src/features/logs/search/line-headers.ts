// What stands before a row's message in a line. An automaton reads it in pieces, so that no string is made for a row.
import { type DeviceZone, LEVELS, levelOf, priorityOf, stampInForm, threadtimeHeader } from '@droiddeck/android'
import type { Automaton } from './regex/automaton.ts'
import type { Stretch } from './stretch.ts'
import { appOf } from './text-terms.ts'

/** Gives the automaton's state after the header. */
export type HeaderReader = (automaton: Automaton, stretch: Stretch, row: number) => number

const SPACE = 0x20
const STAMP_BYTES = 'YYYY-MM-DD hh:mm:ss.fff'.length
const YEAR_BYTES = 'YYYY-'.length
const MIN_TAG_BYTES = 8
const TAG_END = Buffer.from(`${' '.repeat(MIN_TAG_BYTES)}: `)
const LEVEL_ENDS = LEVELS.map((level) => Buffer.from(`${level}: `))

/** It starts with the stamp of the last row, whose second the next row mostly shares. */
const numbers = Buffer.alloc(64)
const lastStamp: { zone: DeviceZone | null; second: number } = { zone: null, second: 0 }

function writeStamp({ block, surroundings: { zone } }: Stretch, row: number): number {
  const time = block.stamps.times[row] ?? 0
  const second = Math.floor(time / 1000)
  if (second !== lastStamp.second || zone !== lastStamp.zone) {
    numbers.write(zone.formatLocal(time), 0, STAMP_BYTES, 'latin1')
    lastStamp.zone = zone
    lastStamp.second = second
  }
  writeNumber(STAMP_BYTES - 3, Math.floor(time - second * 1000), 3, 0x30)
  numbers[STAMP_BYTES] = SPACE
  return STAMP_BYTES + 1
}

function writeNumber(start: number, number: number, width: number, padding = SPACE): number {
  if (number < 0) return start + numbers.write(String(number).padStart(width), start, 'latin1')
  let digits = 1
  for (let limit = 10; number >= limit; limit *= 10) digits++
  const end = start + Math.max(digits, width)
  for (let at = start; at < end - digits; at++) numbers[at] = padding
  for (let at = end - 1, rest = number | 0; at >= end - digits; at--) {
    const tens = (rest / 10) | 0
    numbers[at] = 0x30 + rest - tens * 10
    rest = tens
  }
  return end
}

/** The time and the ids that open a line, as far as the line has them. */
function lineNumbers(stretch: Stretch, row: number): string {
  const { zone, forms } = stretch.surroundings
  const { firstSeq, stamps, origins } = stretch.block
  const time = stamps.times[row] ?? 0
  const { pid } = stretch.process(row)
  const tid = origins.tids[row]
  if (!forms) return `${zone.formatLocal(time)} ${pid}-${tid} `
  const { stamp, hasPid, hasTid } = forms.at(firstSeq + row)
  const written = stampInForm(zone.formatIso(time), { ...stamp, offset: null })
  const when = written === null ? '' : `${written.replace('T', ' ').replace('Z', '')} `
  return hasPid ? `${when}${pid}${hasTid ? `-${tid}` : ''} ` : when
}

function readText(automaton: Automaton, text: string): number {
  const bytes = Buffer.from(text)
  return automaton.read(automaton.start, bytes, 0, bytes.length)
}

export const readLineNumbers: HeaderReader = (automaton, stretch, row) => {
  if (stretch.surroundings.forms) return readText(automaton, lineNumbers(stretch, row))
  let end = writeNumber(writeStamp(stretch, row), stretch.process(row).pid, 0)
  numbers[end++] = 0x2d
  end = writeNumber(end, stretch.block.origins.tids[row] ?? 0, 0)
  numbers[end++] = SPACE
  return automaton.read(automaton.start, numbers, 0, end)
}

/** Of Android Studio's "whole line". */
export function lineHeader(stretch: Stretch, row: number): string {
  const level = levelOf(stretch.block.shape.priorities[row] ?? 0)
  return `${lineNumbers(stretch, row)}${stretch.tag(row)} ${appOf(stretch.process(row))} ${level}: `
}

function levelEnd({ block }: Stretch, row: number): Buffer {
  return LEVEL_ENDS[(block.shape.priorities[row] ?? 0) - priorityOf('V')] as Buffer
}

/** Of the last row, whose process the next row mostly shares. */
let lastApp = { name: '', spaced: Buffer.from('  ') }

export const readLineHeader: HeaderReader = (automaton, stretch, row) => {
  const { block } = stretch
  const name = appOf(stretch.process(row))
  if (name !== lastApp.name) lastApp = { name, spaced: Buffer.from(` ${name} `) }
  const app = lastApp.spaced
  const level = levelEnd(stretch, row)
  let state = readLineNumbers(automaton, stretch, row)
  state = automaton.read(state, block.text, block.tagStart(row), stretch.tagEnd(row))
  state = automaton.read(state, app, 0, app.length)
  return automaton.read(state, level, 0, level.length)
}

function isPrintableAscii(bytes: Uint8Array, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if ((bytes[at] as number) < SPACE || (bytes[at] as number) > 0x7e) return false
  return true
}

export const readThreadtimeHeader: HeaderReader = (automaton, stretch, row) => {
  const { block } = stretch
  const { pid } = stretch.process(row)
  const tid = block.origins.tids[row] ?? 0
  const tagStart = block.tagStart(row)
  const tagEnd = stretch.tagEnd(row)
  if (!isPrintableAscii(block.text, tagStart, tagEnd)) {
    const time = stretch.surroundings.zone.formatIso(block.stamps.times[row] ?? 0)
    const level = levelOf(block.shape.priorities[row] ?? 0)
    return readText(automaton, threadtimeHeader({ time, pid, tid, level, tag: stretch.tag(row), message: '' }))
  }
  let end = writeNumber(writeStamp(stretch, row), pid, 5)
  numbers[end++] = SPACE
  end = writeNumber(end, tid, 5)
  numbers[end++] = SPACE
  numbers[end++] = levelEnd(stretch, row)[0] ?? 0
  numbers[end++] = SPACE
  let state = automaton.read(automaton.start, numbers, YEAR_BYTES, end)
  state = automaton.read(state, block.text, tagStart, tagEnd)
  return automaton.read(state, TAG_END, Math.min(tagEnd - tagStart, MIN_TAG_BYTES), TAG_END.length)
}
