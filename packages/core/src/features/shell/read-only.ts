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

export function isReadOnly(line: string): boolean {
  if (line.length > MAX_CHARS || /\p{C}/u.test(line)) return false
  const script = parse(line)
  const commands = commandsOf(script)
  if (!commands?.length || script.errors?.length) return false
  // Every character outside the words is accounted for too, which rules out `&`, `||`, `|&`, `!`, `time` and comments.
  const words = commands.flat()
  const gaps = [...words, null].map((word, index) => line.slice(words[index - 1]?.end ?? 0, word?.pos))
  return (
    gaps.every((gap) => BETWEEN_WORDS.test(gap)) && commands.every((argv) => isAllowed(argv.map(({ value }) => value)))
  )
}
