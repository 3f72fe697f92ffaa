import { DroidDeckError } from '../error.ts'
import { messages } from './messages.ts'

const MAX_DEPTH = 100

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null

/** JSON.parse takes any depth, while zod and JSON.stringify recurse until the stack overflows. */
export function isTooDeep(input: unknown): boolean {
  let level = [input].filter(isNested)
  for (let depth = 0; level.length > 0 && depth < MAX_DEPTH; depth++)
    level = level.flatMap((value) => Object.values(value).filter(isNested))
  return level.length > 0
}

export function checkNesting(input: unknown): void {
  if (isTooDeep(input)) throw new DroidDeckError('ARGS_INVALID', messages.tooDeep({ levels: MAX_DEPTH }))
}
