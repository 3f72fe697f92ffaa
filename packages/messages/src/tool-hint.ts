import { Message, type Params, type Text } from './message.ts'
import { messages } from './messages.ts'

/** A parameter that ends a piece of advice with the tool for it, in brackets. */
export function toolHint(tool: string): Message {
  return messages.toolHint({ tool })
}

const HINT_ID = toolHint('').id

/** The same text for a view that names no tools. */
export function withoutToolHints(text: Text): Text {
  if (typeof text === 'string') return text
  if (text.id === HINT_ID) return ''
  let { english } = text
  const strip = (part: Text): Text => {
    const stripped = withoutToolHints(part)
    english = english.replace(String(part), () => String(stripped))
    return stripped
  }
  const params = Object.entries(text.params).map(([name, value]): [string, Params[string]] => {
    if (value instanceof Message) return [name, strip(value)]
    return [name, typeof value === 'object' ? value.map(strip) : value]
  })
  return new Message(text.id, Object.fromEntries(params), english)
}
