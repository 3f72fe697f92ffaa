// Whether a command line provably only reads. Whatever is not shown to be harmless is a change: there is no denylist.
import { parse, type SyntaxNode, type Word } from 'unbash'
import { isAllowed } from './allowlist.ts'

/** Nothing that long is a plain read, and parsing stays quick. */
const MAX_CHARS = 2000
/** Outside quotes, no shell gives these a meaning. The parser reads bash and the device runs mksh, so both must agree. */
const PLAIN = /^[\w@%+=:,./-]+$/
const BETWEEN_WORDS = /^ *(?:\||&&|;)? *$/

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
export function whyNotRead(line: string): string | null {
  const notPlain = 'A read has only literal words, joined by |, && or ;, and no redirect, variable or glob.'
  if (line.length > MAX_CHARS || /\p{C}/u.test(line)) return notPlain
  const script = parse(line)
  const commands = commandsOf(script)
  if (!commands?.length || script.errors?.length) return notPlain
  // Every character outside the words is accounted for too, which rules out `&`, `||`, `|&`, `!`, `time` and comments.
  const words = commands.flat()
  const gaps = [...words, null].map((word, index) => line.slice(words[index - 1]?.end ?? 0, word?.pos))
  if (!gaps.every((gap) => BETWEEN_WORDS.test(gap))) return notPlain
  const other = commands.find((argv) => !isAllowed(argv.map(({ value }) => value)))
  return other ? `"${other.map(({ text }) => text).join(' ')}" is not among the commands known to only read.` : null
}

export function isReadOnly(line: string): boolean {
  return whyNotRead(line) === null
}
