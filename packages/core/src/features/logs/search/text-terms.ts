import type { Term } from '@droiddeck/android'
import type { LoggedProcess } from '../store/rows.ts'
import { Automaton } from './regex/automaton.ts'
import { compileRegex } from './regex/compile.ts'

export type TextTerm = Extract<Term, { type: 'text' }>
export type TextTest = (text: string) => boolean

/** As in Android Studio, a process that belongs to no package goes by its own name. */
export function appOf(process: LoggedProcess): string {
  return process.package ?? process.name ?? ''
}

export function caseFolder(matchCase: boolean): (text: string) => string {
  return (text) => (matchCase ? text : text.toLowerCase())
}

export const isAscii = (text: string): boolean => /^\p{ASCII}*$/u.test(text)

export function plainTest(mode: 'contains' | 'equals', text: string, matchCase: boolean): TextTest {
  const fold = caseFolder(matchCase)
  const wanted = fold(text)
  return mode === 'equals' ? (value) => fold(value) === wanted : (value) => fold(value).includes(wanted)
}

function nameTest({ mode, text, span }: TextTerm, matchCase: boolean): TextTest {
  if (mode !== 'regex') return plainTest(mode, text, matchCase)
  const automaton = new Automaton(compileRegex(text, { matchCase, span, onMessages: false }))
  return (name) => automaton.matches(Buffer.from(name))
}

export function processTest(term: TextTerm, matchCase: boolean): (process: LoggedProcess) => boolean {
  const test = nameTest(term, matchCase)
  return (process) => test(term.field === 'package' ? appOf(process) : (process.name ?? ''))
}
