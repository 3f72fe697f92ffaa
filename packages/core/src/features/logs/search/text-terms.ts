import { type DeviceZone, levelOf, type Term, threadtimeHeader } from '@droiddeck/android'
import type { LogBlock } from '../ring/block.ts'
import type { LoggedProcess } from '../ring/markers.ts'
import { ByteSearch } from './byte-search.ts'
import { compileRegex } from './regex.ts'
import { byText, byValue, every, type Narrow, type Selection, some } from './selection.ts'

export type TextTerm = Extract<Term, { type: 'text' }>
type TextTest = (text: string) => boolean

/** As in Android Studio, a process that belongs to no package goes by its own name. */
export function appOf(process: LoggedProcess): string {
  return process.package ?? process.name ?? ''
}

export function textTest({ mode, text, span }: Omit<TextTerm, 'type' | 'field'>, matchCase: boolean): TextTest {
  if (mode === 'regex') return compileRegex(text, matchCase, span)
  const fold = (value: string): string => (matchCase ? value : value.toLowerCase())
  const wanted = fold(text)
  return mode === 'equals' ? (value) => fold(value) === wanted : (value) => fold(value).includes(wanted)
}

export const byTag = (test: TextTest): Narrow => byValue((block) => block.tags, test)
export const byProcess = (test: (process: LoggedProcess) => boolean): Narrow =>
  byValue((block) => block.processes, test)
export const byMessage = (test: TextTest): Narrow => byText((block, row) => test(block.message(row)))

/** What stands before the message in Android Studio's "whole line". */
function lineHeader(block: LogBlock, row: number, zone: DeviceZone): string {
  const { pid, tid, time } = block.header(row)
  const level = levelOf(block.priorities[row] ?? 0)
  return `${zone.formatLocal(time)} ${pid}-${tid} ${block.tags.get(row)} ${appOf(block.processes.get(row))} ${level}: `
}

function byLine(test: TextTest): Narrow {
  return byText((block, row, { zone }) => test(lineHeader(block, row, zone) + block.message(row)))
}

/** As `logcat | grep -E` would, and on each line of the message alone too, so that `^` can mean its start. */
export function byThreadtime(test: TextTest): Narrow {
  return byText((block, row, { zone }) => {
    const { pid, tid, time } = block.header(row)
    const [level, tag, message] = [levelOf(block.priorities[row] ?? 0), block.tags.get(row), block.message(row)]
    const header = threadtimeHeader({ time: zone.formatLocal(time), pid, tid, level, tag, message })
    return test(`${header}${message}\n${message}`)
  })
}

function keepHits(search: ByteSearch, { block, from, mask }: Selection): void {
  const { starts, messageStarts } = block
  const findFrom = search.within(block.bytes, starts[from] ?? 0, starts[from + mask.length] ?? 0)
  let hit = -1
  for (let index = 0; index < mask.length; index++) {
    if (mask[index] === 0) continue
    const messageStart = messageStarts[from + index] ?? 0
    if (hit < messageStart) {
      hit = findFrom(messageStart)
      if (hit < 0) {
        mask.fill(0, index)
        return
      }
    }
    if (hit + search.length > (starts[from + index + 1] ?? 0)) mask[index] = 0
  }
}

export function messageContains(text: string, matchCase: boolean): Narrow {
  const confirm = byMessage(textTest({ mode: 'contains', text }, matchCase))
  // In the raw bytes, a message may end in a line break that is no part of its text.
  if (text === '' || /[\0\n\ufffd]/.test(text)) return confirm
  const search = new ByteSearch(text, matchCase)
  const hits: Narrow = (selection) => keepHits(search, selection)
  return search.isExact ? hits : every([hits, confirm])
}

/** Finds the text in the whole line without writing out the lines, except those whose header could hold its start. */
function lineContains(text: string, matchCase: boolean): Narrow {
  const [head = ''] = text.split(' ')
  const hasHead = textTest({ mode: 'contains', text: head }, matchCase)
  const inNames = [byTag(hasHead), byProcess((process) => hasHead(appOf(process)))]
  const fitsNumbersOrLevel = /^([\d:.-]*|[VDIWEF]:?)$/i.test(head)
  const hasText = textTest({ mode: 'contains', text }, matchCase)
  const inHeader =
    head === text ? byText((block, row, { zone }) => hasText(lineHeader(block, row, zone))) : byLine(hasText)
  const startsInHeader = fitsNumbersOrLevel ? [inHeader] : head === text ? inNames : [every([some(inNames), inHeader])]
  return some([messageContains(text, matchCase), ...startsInHeader])
}

export function processTest(term: TextTerm, matchCase: boolean): (process: LoggedProcess) => boolean {
  const test = textTest(term, matchCase)
  return (process) => test(term.field === 'package' ? appOf(process) : (process.name ?? ''))
}

export function compileTextTerm(term: TextTerm, matchCase: boolean): Narrow {
  const { field, mode, text } = term
  if (field === 'package' || field === 'process') return byProcess(processTest(term, matchCase))
  if (field === 'tag') return byTag(textTest(term, matchCase))
  if (mode === 'contains') return (field === 'line' ? lineContains : messageContains)(text, matchCase)
  const test = textTest(term, matchCase)
  if (field === 'line') return byLine(test)
  return mode === 'equals' ? every([messageContains(text, matchCase), byMessage(test)]) : byMessage(test)
}
