import { countIn } from '../text/fields.ts'
import { JAVA_FRAME } from './frames.ts'
import type { MappedClass, MappedMethod, Mapping } from './mapping.ts'

const NAME = /[\w$]+(?:\.[\w$]+)*/g
const HEADING = /^(\s*(?:Caused by: |Suppressed: )?)([\w$.]+)(?=:|\s*$)/

/** The id that R8 has put into a trace's frames in place of file names. */
export const mappingIdOf = (text: string): string | null => /\(r8-map-id-([\da-f]+)/.exec(text)?.[1] ?? null

/** Every name in a text that may be a class's, for choosing what of a mapping to keep. */
export function classNamesIn(text: string): string[] {
  return (text.match(NAME) ?? []).flatMap((name) => [name, name.slice(0, Math.max(0, name.lastIndexOf('.')))])
}

/** Each chain is one reading of a frame: a method, and then those into which it was inlined. */
function chainsAt(methods: readonly MappedMethod[], line: number | null): MappedMethod[][] {
  const chains: MappedMethod[][] = []
  for (const method of methods) {
    const chain = chains.at(-1)
    if (chain && method.range && String(chain[0]?.range) === String(method.range)) chain.push(method)
    else chains.push([method])
  }
  const exact = chains.filter(
    ([first]) => line !== null && first?.range && line >= first.range[0] && line <= first.range[1],
  )
  if (exact.length > 0) return exact
  const rangeless = chains.filter(([first]) => !first?.range)
  // Without a line, only the outermost method is certain.
  return (line && rangeless[0] ? rangeless : chains).map((chain) =>
    chain.slice(-1).map((one) => (one.range ? { ...one, range: null, originalFirst: 0 } : one)),
  )
}

function originalLine({ range, originalFirst, originalLast }: MappedMethod, line: number | null): number | null {
  if (originalFirst === null) return line
  const isSpan = range && line !== null && originalLast !== null && originalLast > originalFirst
  return isSpan ? Math.min(originalFirst + line - range[0], originalLast) : originalFirst
}

function frameText(mapping: Mapping, className: string, name: string, line: number | null, source: string): string {
  const outer = className.replace(/(?<=[^.$])\$.*/, '')
  const simple = outer.slice(outer.lastIndexOf('.') + 1)
  const guess = simple.endsWith('Kt') ? `${simple.slice(0, -2)}.kt` : `${simple}.java`
  const file = mapping.sourceFiles.get(className) ?? mapping.sourceFiles.get(outer) ?? guess
  return `${className}.${name}(${/^Native method$/i.test(source) ? source : line ? `${file}:${line}` : file})`
}

const fullName = ({ className, name }: MappedMethod): string => `${className}.${name}`

/** Drops what R8 made up, unless that is all there is. It says so of a method once, and not for each of its ranges. */
function realFrames(chain: MappedMethod[], mapped: MappedClass, synthetic: ReadonlySet<string>): MappedMethod[] {
  const isMadeUp = (one: MappedMethod): boolean =>
    (mapped.isSynthetic && one.className === mapped.name) || synthetic.has(fullName(one))
  const real = chain.filter((one) => !isMadeUp(one))
  return real.length > 0 ? real : chain
}

/** Gives a stack trace or a dump of threads its original names, with a frame for each method that was inlined. */
export function retrace(text: string, mapping: Mapping): string {
  const original = (name: string): string => mapping.classes.get(name)?.name ?? name
  /** While the next frame is the first of this exception. */
  let thrown: string | null = null
  let outlineLine: number | null = null

  const retraceFrame = (indent: string, mapped: MappedClass, method: string, source: string): string[] => {
    const methods = mapped.methods.get(method) ?? []
    let line = countIn(source, /:(\d+)$/)
    const callsite = chainsAt(methods, line)
      .flat()
      .find((one) => one.callsite)?.callsite
    if (outlineLine !== null && callsite) line = callsite.get(String(outlineLine)) ?? line
    const chains = chainsAt(methods, line)
    outlineLine = chains.flat().some(({ isOutline }) => isOutline) ? line : null
    if (outlineLine !== null) return []
    if (chains.length === 0) return [`${indent}at ${frameText(mapping, mapped.name, method, line, source)}`]
    const synthetic = new Set(methods.filter(({ isSynthetic }) => isSynthetic).map(fullName))
    const readings = chains.map((chain) => {
      const dropped = chain.find(({ rewrite }) => rewrite && rewrite.exception === thrown)?.rewrite?.innerFrames ?? 0
      const kept = realFrames(chain.slice(Math.min(dropped, chain.length - 1)), mapped, synthetic)
      return kept.map((one) => frameText(mapping, one.className, one.name, originalLine(one, line), source)).join('\n')
    })
    return [...new Set(readings)].flatMap((reading, index) =>
      reading.split('\n').map((frame) => `${indent}${index > 0 ? '<OR> ' : ''}at ${frame}`),
    )
  }

  const lines = text.split('\n').flatMap((line, index) => {
    const [, className, method = '', source = ''] = JAVA_FRAME.exec(line) ?? []
    if (className) {
      const mapped = mapping.classes.get(className)
      const frames = mapped ? retraceFrame(line.slice(0, line.indexOf('at ')), mapped, method, source) : [line]
      if (frames.length > 0) thrown = null
      return frames
    }
    const [heading = '', prefix = '', exception = ''] = HEADING.exec(line) ?? []
    const isHeading = heading !== '' && (index === 0 || prefix.trim() !== '')
    if (isHeading) thrown = original(exception)
    // In running text a name without a package could be any word.
    const rest = line
      .slice(isHeading ? heading.length : 0)
      .replace(NAME, (name) => (name.includes('.') ? original(name) : name))
    return isHeading ? prefix + thrown + rest : rest
  })
  return lines.join('\n')
}
