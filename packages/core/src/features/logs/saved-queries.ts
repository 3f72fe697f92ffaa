import { join } from 'node:path'
import { z } from 'zod'
import { JsonFile } from '../../kernel/data-folder.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { messages } from './messages.ts'

const MAX_SAVED = 200
const MAX_RECENT = 20

const schema = z.looseObject({ version: z.literal(1), saved: z.array(z.string()), recent: z.array(z.string()) })
export type QueryHistory = z.output<typeof schema>

/** Kept in the data folder and not in the browser, whose storage would be lost with every change of port. */
export class SavedQueries {
  readonly #file: JsonFile<QueryHistory>

  constructor(dataDir: string) {
    this.#file = new JsonFile(join(dataDir, 'queries.json'), schema, { version: 1, saved: [], recent: [] })
  }

  read(): Promise<QueryHistory> {
    return this.#file.read()
  }

  noteUse(query: string): Promise<QueryHistory> {
    return this.#file.update((history) => ({
      ...history,
      recent: [...new Set([query, ...history.recent])].slice(0, MAX_RECENT),
    }))
  }

  setSaved(query: string, isSaved: boolean): Promise<QueryHistory> {
    return this.#file.update((history) => {
      const others = history.saved.filter((saved) => saved !== query)
      if (isSaved && others.length >= MAX_SAVED) {
        throw new DroidDeckError('LIMIT_EXCEEDED', messages.tooManySaved({ most: MAX_SAVED }))
      }
      return { ...history, saved: isSaved ? [...others, query] : others }
    })
  }
}
