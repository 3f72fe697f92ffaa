// R8's and ProGuard's mapping file (r8/doc/retrace.md), read a line at a time. Only the classes asked for are kept.
import { detached } from '../text/detached.ts'
import { countIn, countOf, fieldIn } from '../text/fields.ts'

export interface MappedMethod {
  /** Of the obfuscated lines. null where the mapping gives none. */
  range: [first: number, last: number] | null
  className: string
  name: string
  originalFirst: number | null
  originalLast: number | null
  isSynthetic: boolean
  /** Its body was moved here from its callers, whose `callsite` then gives the line. */
  isOutline: boolean
  callsite: ReadonlyMap<string, number> | null
  /** Frames to drop from the inside when this is the top frame of that exception. */
  rewrite: { exception: string; innerFrames: number } | null
}

export interface MappedClass {
  name: string
  isSynthetic: boolean
  /** By obfuscated name, in the file's order, which puts an inlined method before its caller. */
  methods: Map<string, MappedMethod[]>
}

const CLASS = /^(\S+) -> (\S+):\s*$/
const METHOD = /^\s+(?:(\d{1,10}):(\d{1,10}):)?\S+ ([^\s(]+)\([^()]*\)(?::(\d+)(?::(\d+))?)? -> (\S+)\s*$/

function noteOf(line: string): Record<string, unknown> {
  try {
    return line.includes('{') ? Object(JSON.parse(line.slice(line.indexOf('{')))) : {}
  } catch {
    // A comment need not be JSON.
    return {}
  }
}

function linesIn(positions: unknown): Map<string, number> {
  const isLine = (entry: [string, unknown]): entry is [string, number] =>
    Number.isSafeInteger(entry[1]) && Number(entry[1]) > 0
  return new Map(Object.entries(Object(positions)).filter(isLine))
}

export class Mapping {
  /** What R8 writes into the frames of the build that this belongs to. */
  id: string | null = null
  classCount = 0
  readonly classes = new Map<string, MappedClass>()
  readonly sourceFiles = new Map<string, string>()
  readonly #packages = new Set<string>()
  readonly #wanted: ReadonlySet<string>
  #className = ''
  #class: MappedClass | null = null
  /** What a comment is about: the last method, the class, or else a field. */
  #subject: MappedMethod | 'class' | null = null

  constructor(wanted: ReadonlySet<string>) {
    this.#wanted = wanted
  }

  hasPackage(name: string | null): boolean {
    return this.#packages.values().some((known) => known.startsWith(`${name}.`))
  }

  add(line: string): void {
    const isIndented = line[0] === ' ' || line[0] === '\t'
    if (isIndented && !this.#class) return
    if (line.trimStart().startsWith('#')) this.#addComment(line)
    else if (isIndented) this.#addMember(line)
    else {
      const [, name, obfuscated = ''] = CLASS.exec(line) ?? []
      if (!name) return
      this.classCount++
      const inPackage = name.slice(0, name.lastIndexOf('.') + 1)
      if (!this.#packages.has(inPackage)) this.#packages.add(detached(inPackage))
      this.#className = name
      this.#subject = 'class'
      this.#class = this.#wanted.has(obfuscated) ? { name, isSynthetic: false, methods: new Map() } : null
      if (this.#class) this.classes.set(obfuscated, this.#class)
    }
  }

  #addMember(line: string): void {
    const [, first, last, qualified, originalFirst, originalLast, obfuscated = ''] = METHOD.exec(line) ?? []
    this.#subject = null
    if (!qualified || !this.#class) return
    const dot = qualified.lastIndexOf('.')
    this.#subject = {
      range: first ? [Number(first), Number(last)] : null,
      className: dot < 0 ? this.#className : qualified.slice(0, dot),
      name: qualified.slice(dot + 1),
      originalFirst: countOf(originalFirst),
      originalLast: countOf(originalLast),
      isSynthetic: false,
      isOutline: false,
      callsite: null,
      rewrite: null,
    }
    const methods = this.#class.methods.get(obfuscated) ?? []
    methods.push(this.#subject)
    this.#class.methods.set(obfuscated, methods)
  }

  #addComment(line: string): void {
    this.id ??= /^# pg_map_id: (\S+)/.exec(line)?.[1] ?? null
    if (!this.#class && !line.includes('sourceFile')) return
    const subject = this.#subject
    const { id, fileName, positions } = noteOf(line)
    const kind = typeof id === 'string' ? id.replace('com.android.tools.r8.', '') : null
    if (kind === 'sourceFile' && typeof fileName === 'string') this.sourceFiles.set(detached(this.#className), fileName)
    if (subject === 'class' && this.#class) this.#class.isSynthetic ||= kind === 'synthesized'
    if (subject === null || subject === 'class') return
    subject.isSynthetic ||= kind === 'synthesized'
    subject.isOutline ||= kind === 'outline'
    if (kind === 'outlineCallsite') subject.callsite = linesIn(positions)
    const exception = fieldIn(line, /throws\(L([\w/$]+);\)/)?.replaceAll('/', '.')
    const innerFrames = countIn(line, /removeInnerFrames\((\d+)\)/)
    if (exception && innerFrames) subject.rewrite = { exception, innerFrames }
  }
}
