// Whether a command line provably only reads. Whatever is not shown to be harmless is a change: there is no denylist.

import { type Message, sentences } from '@droiddeck/messages'
import { parse, type SyntaxNode, type Word } from 'unbash'
import { isAllowed } from './allowlist.ts'
import { messages } from './messages.ts'

/** Nothing that long is a plain read, and parsing stays quick. */
const MAX_CHARS = 2000
/** Outside quotes, no shell gives these a meaning. The parser reads bash and the device runs mksh, so both must agree. */
const PLAIN = /^[\w@%+=:,./-]+$/
const BETWEEN_WORDS = /^ *(?:\||&&|;)? *$/
/** toybox's default, with NAME for ARGS. */
const TOP_FIELDS = 'PID,USER,PR,NI,VIRT,RES,SHR,S,%CPU,%MEM,TIME+,NAME'
const ADVICE = new Map([
  ['logcat', messages.useLogcatTool()],
  ['ps', messages.noProcessArguments()],
  ['top', messages.noProcessArguments()],
])

function isLiteral({ text, parts }: Word): boolean {
  return (parts ?? [{ type: 'Literal', text }]).every(
    (part) =>
      part.type === 'SingleQuoted' ||
      (part.type === 'Literal' && PLAIN.test(part.text)) ||
      (part.type === 'DoubleQuoted' && !/[$`]/.test(part.text)),
  )
}

/** The simple commands under a node, or null if it has any other syntax. */
function commandsOf(node: SyntaxNode): Word[][] | null {
  if (node.type === 'Command') {
    const words = [node.name, ...node.suffix].filter((word) => word?.type === 'Word')
    const isSimple = node.prefix.length === 0 && words.length === node.suffix.length + 1
    return isSimple && words.every(isLiteral) ? [words] : null
  }
  const children =
    node.type === 'Script' || node.type === 'AndOr' || node.type === 'Pipeline'
      ? node.commands
      : node.type === 'Statement'
        ? [node.command]
        : null
  const commands = children?.map(commandsOf)
  return commands?.every((found) => found !== null) ? commands.flat() : null
}

/** What keeps a line from being a read, or null if nothing does. */
export function whyNotRead(line: string): Message | null {
  const notPlain = messages.notPlain()
  if (line.length > MAX_CHARS || /\p{C}/u.test(line)) return notPlain
  const script = parse(line)
  const commands = commandsOf(script)
  if (!commands?.length || script.errors?.length) return notPlain
  // Every character outside the words is accounted for too, which rules out `&`, `||`, `|&`, `!`, `time` and comments.
  const words = commands.flat()
  const gaps = [...words, null].map((word, index) => line.slice(words[index - 1]?.end ?? 0, word?.pos))
  if (!gaps.every((gap) => BETWEEN_WORDS.test(gap))) return notPlain
  const other = commands.find((argv) => !isAllowed(argv.map(({ value }) => value)))
  if (!other) return null
  const command = other.map(({ text }) => text).join(' ')
  return sentences(messages.notKnownRead({ command }), ADVICE.get(other[0]?.value ?? ''))
}

export function isReadOnly(line: string): boolean {
  return whyNotRead(line) === null
}

/**
 * A read as it is run for an agent. Arguments are kept out of `top` on the device, since a pipe could reshape its
 * output past any filter here, and nothing here knows which caller left a program running.
 */
export function withoutProcessArguments(line: string): string {
  if (!isReadOnly(line)) return line
  const isDefaultTop = ([name, ...args]: Word[]): boolean =>
    name?.value === 'top' && !args.some(({ value }) => value.startsWith('-o'))
  return (commandsOf(parse(line)) ?? [])
    .filter(isDefaultTop)
    .map((words) => words.at(-1)?.end ?? 0)
    .reduceRight((text, end) => `${text.slice(0, end)} -o ${TOP_FIELDS}${text.slice(end)}`, line)
}
