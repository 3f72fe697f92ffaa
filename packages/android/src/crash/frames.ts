// Stack frames, and what of a frame or a message stays the same from one occurrence and one build to the next.
import { isStackLine } from '../log/crash-lines.ts'

/** Java puts no space before the bracket, while JavaScript does. A class loader or a module may come first. */
export const JAVA_FRAME = /^\s*at (?:[^\s(/]*\/){0,2}([^\s(/]+)\.([^\s(.]+)\(([^()]*)\)/
const NATIVE_FRAME = /^\s*(?:native: )?#\d+ pc ([\da-fA-Fx]+) +(.*)/

const LIBRARY =
  /^(?:_COROUTINE|javax?|jdk|sun|dalvik|libcore|androidx?|kotlinx?|okhttp3|okio|retrofit2|dagger|junit|rx|io\.(?:reactivex|flutter|ktor)|org\.(?:json|apache|chromium|junit|koin)|com\.(?:android|facebook|squareup|bumptech|google\.(?:android\.(?:gms|material)|firebase|gson|common|protobuf)))\./

/** For a line of a crash's `stack`. ART marks the native frames among a thread's. */
export const isFrameLine = (line: string): boolean => isStackLine(line) || line.startsWith('native: ')

/** `com.example.Main.run`, or null if the line is no Java frame. */
export function javaMethodOf(line: string): string | null {
  const [, className, method] = JAVA_FRAME.exec(line) ?? []
  return className ? `${className}.${method}` : null
}

/** Lambdas and anonymous classes are numbered by their place in the file, and coroutine bridges come and go. */
export function stableMethod(method: string): string {
  // Unity passes native frames off as Java's, with an address for the method.
  return method
    .replace(/\.(?:0x)?[\da-f]{6,16}$/, '')
    .replace(/\$(?:\$External|r8\$lambda|\$Lambda\$|\$Internal).*/, '$lambda')
    .replace(/\$(lambda[$-])?\d+/g, '$$$1')
}

export interface NativeFrame {
  path: string
  library: string
  symbol: string | null
  /** The program counter within the library, in hex. */
  offset: string
  buildId: string | null
}

export function nativeFrameOf(line: string): NativeFrame | null {
  const [, counter = '', described = ''] = NATIVE_FRAME.exec(line) ?? []
  const rest = described.replace(/ \((?:BuildId: |offset |deleted)[^()]*\)/g, '').trimEnd()
  if (!rest) return null
  const bracket = rest.endsWith(')') ? rest.indexOf(' (') : -1
  const path = bracket < 0 ? rest : rest.slice(0, bracket).trimEnd()
  const symbol = bracket < 0 ? null : rest.slice(bracket + 2, -1).replace(/\+\d+$/, '')
  return {
    path,
    library: path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('!')) + 1),
    symbol: symbol === '???' ? null : symbol,
    offset: counter.toLowerCase().replace(/^(?:0x)?0*(?=.)/, ''),
    buildId: / \(BuildId: (\w+)\)/.exec(described)?.[1] ?? null,
  }
}

export const nativeFrameText = ({ library, symbol }: NativeFrame): string =>
  symbol ? `${library} (${symbol})` : library

/** Code in the app's package, and any that is neither Android's nor a well-known library's, as obfuscated code is. */
export function isAppFrame(line: string, app: string | null): boolean {
  const method = javaMethodOf(line)
  if (method) return (app !== null && method.startsWith(`${app}.`)) || !LIBRARY.test(method)
  return /^\/(?:data\/(?:app|data|user)|mnt\/expand)\//.test(nativeFrameOf(line)?.path ?? '')
}

/** Drops what looks like data. A quoted name of a class or a property is what the message is about, and stays. */
export function stableMessage(message: string | null): string | null {
  const stable = (message ?? '')
    .slice(0, 1000)
    .replace(/\n[\s\S]*/, '')
    .replace(/[[{].*[\]}]|\w+:\/\/\S+|(?<![\w.])\/\S+|\S+@\S+/g, '…')
    .replace(/"[^"]*"/g, (quoted) => (/^"[a-z]\w*(\.[\w$]+){2,}"$/.test(quoted) ? quoted : '"…"'))
    .replace(/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|[\w-]+/gi, (word) => (/\d/.test(word) ? '#' : word))
  return stable.trim().slice(0, 200) || null
}
