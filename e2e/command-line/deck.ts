import { join } from 'node:path'
import { DroidDeck, REPOSITORY } from '../support/droiddeck.ts'

/** Compiling is a third of a start, and these tests make dozens. Benchmarks must go without it, as users do. */
export const COMPILE_CACHE = { NODE_COMPILE_CACHE: join(REPOSITORY, 'node_modules/.cache/node') }

export async function createDeck(options?: Parameters<typeof DroidDeck.create>[0]): Promise<DroidDeck> {
  const deck = await DroidDeck.create(options)
  Object.assign(deck.env, COMPILE_CACHE)
  return deck
}
