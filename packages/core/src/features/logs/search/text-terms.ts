import { levelOf, sharedMessage, stampInForm, type Term, threadtimeHeader } from '@droiddeck/android'
import type { LogBlock } from '../ring/block.ts'
import type { LoggedProcess } from '../store/rows.ts'
import { compileRegex } from './regex.ts'
import { byText, byValue, type Narrow, type Selection } from './selection.ts'

export type TextTerm = Extract<Term, { type: 'text' }>
export type TextTest = (text: string) => boolean

/** As in Android Studio, a process that belongs to no package goes by its own name. */
export function appOf(process: LoggedProcess): string {
  return process.package ?? process.name ?? ''
}

export function caseFolder(matchCase: boolean): (text: string) => string {
  return (text) => (matchCase ? text : text.toLowerCase())
}

export function textTest(
  { field, mode, text, span }: Pick<TextTerm, 'mode' | 'text'> & Partial<TextTerm>,
  matchCase: boolean,
): TextTest {
  if (mode === 'regex')
    return compileRegex(text, { matchCase, span, onMessages: field === 'message' || field === 'line' })
  const fold = caseFolder(matchCase)
  const wanted = fold(text)
  return mode === 'equals' ? (value) => fold(value) === wanted : (value) => fold(value).includes(wanted)
}

export function messageOf(block: LogBlock, row: number, { cutsTypedInput }: Selection): string {
  return cutsTypedInput ? sharedMessage(block.tag(row), block.message(row)) : block.message(row)
}

export const byTag = (test: TextTest): Narrow => byValue((block) => block.tags(), test)
export const byProcess = (test: (process: LoggedProcess) => boolean): Narrow =>
  byValue((block) => block.processes, test)
export const byMessage = (test: TextTest): Narrow =>
  byText((block, row, selection) => test(messageOf(block, row, selection)))

/** The time and the ids that open a line, as far as the line has them. */
function lineNumbers(block: LogBlock, row: number, { zone, forms }: Selection): string {
  const { pid, tid, time } = block.header(row)
  if (!forms) return `${zone.formatLocal(time)} ${pid}-${tid} `
  const { stamp, hasPid, hasTid } = forms.at(block.firstSeq + row)
  const written = stampInForm(zone.formatIso(time), { ...stamp, offset: null })
  const when = written === null ? '' : `${written.replace('T', ' ').replace('Z', '')} `
  return hasPid ? `${when}${pid}${hasTid ? `-${tid}` : ''} ` : when
}

/** What stands before the message in Android Studio's "whole line". */
function lineHeader(block: LogBlock, row: number, selection: Selection): string {
  const level = levelOf(block.priorities[row] ?? 0)
  return `${lineNumbers(block, row, selection)}${block.tag(row)} ${appOf(block.processes.get(row))} ${level}: `
}

export function byLine(test: TextTest): Narrow {
  return byText((block, row, selection) => test(lineHeader(block, row, selection) + messageOf(block, row, selection)))
}

export function byThreadtime(test: TextTest): Narrow {
  return byText((block, row, selection) => {
    const { pid, tid, time } = block.header(row)
    const level = levelOf(block.priorities[row] ?? 0)
    const tag = block.tag(row)
    const message = messageOf(block, row, selection)
    const header = threadtimeHeader({ time: selection.zone.formatLocal(time), pid, tid, level, tag, message })
    return test(header + message)
  })
}

export function processTest(term: TextTerm, matchCase: boolean): (process: LoggedProcess) => boolean {
  const test = textTest(term, matchCase)
  return (process) => test(term.field === 'package' ? appOf(process) : (process.name ?? ''))
}
