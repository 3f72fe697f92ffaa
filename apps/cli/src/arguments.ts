import { buffer } from 'node:stream/consumers'
import type { ListedTool } from '@droiddeck/core'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { usageError } from './usage-error.ts'

function parseJson(text: string, source: string): unknown {
  try {
    return JSON.parse(text)
  } catch (cause) {
    // The parser's message quotes the input, which may hold a pairing code or a password.
    const position = /position (\d+)/.exec((cause as Error).message)?.[1]
    const where = position ? ` at character ${Number(position) + 1}` : ''
    throw usageError(`${source} is not valid JSON${where}. Check its quotes, or use key=value.`)
  }
}

/** The schema decides, so that `code=012345` and `command=true` stay text. What does not fit is left for it to refuse. */
function typed(value: string, type: unknown): unknown {
  if (type === 'boolean' && (value === 'true' || value === 'false')) return value === 'true'
  if ((type === 'integer' || type === 'number') && /^-?\d+(\.\d+)?$/.test(value)) return Number(value)
  return value
}

/** A tool's input from the command line: one JSON object, `key=value` pairs, or `-` for JSON on stdin. A key that takes a list may be repeated. */
export async function readToolInput(args: readonly string[], { inputSchema }: ListedTool): Promise<unknown> {
  const [only] = args.length === 1 ? args : []
  if (only === '-') return parseJson(legacyHookDecode(await buffer(process.stdin), 'utf-8'), 'The standard input')
  // cmd.exe passes single quotes on.
  if (only && /^'?\s*[{[]/.test(only)) return parseJson(only, 'The argument')

  const input = new Map<string, unknown>()
  for (const [index, argument] of args.entries()) {
    const [, key, value = ''] = /^(\w+)=(.*)$/s.exec(argument) ?? []
    if (!key) {
      const advice = 'Put a value with spaces in quotes, as in command="ls -l".'
      throw usageError(`Argument ${index + 1} is not key=value. ${advice}`)
    }
    const { type, anyOf = [] }: { type?: string; anyOf?: { type?: string }[] } = Object(inputSchema.properties?.[key])
    const takesList = type === 'array' || anyOf.some((choice) => choice.type === 'array')
    const isJson = type === 'object' || (type === 'array' && value.startsWith('['))
    if (!input.has(key) && (isJson || type === 'array')) input.set(key, isJson ? parseJson(value, key) : [value])
    else if (!input.has(key))
      input.set(key, takesList && value.startsWith('["') ? parseJson(value, key) : typed(value, type))
    else if (takesList) input.set(key, [input.get(key), value].flat())
    else throw usageError(`${key}: is given twice.`)
  }
  return Object.fromEntries(input)
}
