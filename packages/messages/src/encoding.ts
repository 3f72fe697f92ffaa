// JSON keeps only a message's English. These keep its id too, for the store and the panel, or drop it for a host.
import { Message, type Params } from './message.ts'

interface EncodedMessage {
  $id: string
  params: unknown
  english: string
}

/** Data with a key `$id` of its own, as a Frida script may send, which would otherwise pass for a message. */
interface EscapedData {
  $id: null
  json: string
}

/** A value as agents and programs get it. */
export type InEnglish<Value> = Value extends Message
  ? string
  : Value extends object
    ? { [Key in keyof Value]: InEnglish<Value[Key]> }
    : Value

/** Goes through arrays and plain objects, and copies only those in which `replace` has replaced something. */
function replacing(value: unknown, replace: (found: object) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value
  const replacement = replace(value)
  if (replacement !== value) return replacement
  if (Array.isArray(value)) {
    const items = value.map((item) => replacing(item, replace))
    return items.some((item, index) => !Object.is(item, value[index])) ? items : value
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return value
  const fields = value as Record<string, unknown>
  let result = fields
  for (const key in fields) {
    const field = replacing(fields[key], replace)
    if (!Object.is(field, fields[key])) result = { ...result, [key]: field }
  }
  return result
}

function isEncoded(value: object): value is EncodedMessage {
  const { $id, params, english } = value as Partial<EncodedMessage>
  return typeof $id === 'string' && typeof english === 'string' && typeof params === 'object' && params !== null
}

function isEscaped(value: object): value is EscapedData {
  const { $id, json } = value as Partial<EscapedData>
  return $id === null && typeof json === 'string'
}

/** Gives plain data, which JSON and structuredClone keep whole. */
export function encodeMessages(value: unknown): unknown {
  return replacing(value, (found) => {
    if (found instanceof Message) return { $id: found.id, params: encodeMessages(found.params), english: found.english }
    return '$id' in found ? ({ $id: null, json: JSON.stringify(found) } satisfies EscapedData) : found
  })
}

export function decodeMessages<Value>(encoded: unknown): Value {
  return replacing(encoded, (found) => {
    if (isEncoded(found)) return new Message(found.$id, decodeMessages<Params>(found.params), found.english)
    return isEscaped(found) ? JSON.parse(found.json) : found
  }) as Value
}

export function inEnglish<Value>(value: Value): InEnglish<Value> {
  return replacing(value, (found) => (found instanceof Message ? found.english : found)) as InEnglish<Value>
}
