import { Message, type Text } from './message.ts'

/** What stands between the parts in English. Another language has its own under the id `join.NAME`. */
const SEPARATORS = { sentences: ' ', clauses: '; ', list: ', ', lines: '\n' }

export type Separators = Record<keyof typeof SEPARATORS, string>

/** Anything but a text is left out, so that a part can be written as `condition && message`. */
type Part = Text | false | 0 | null | undefined

function joining(name: keyof Separators): (...parts: Part[]) => Message {
  return (...given) => {
    const parts = given.filter((part): part is Text => Boolean(part) && String(part) !== '')
    const [only] = parts
    if (parts.length === 1 && only instanceof Message) return only
    return new Message(`join.${name}`, { parts }, parts.join(SEPARATORS[name]))
  }
}

export const sentences = joining('sentences')
export const clauses = joining('clauses')
export const commaList = joining('list')
export const lines = joining('lines')
