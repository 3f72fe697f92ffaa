import type { z } from 'zod'

/** The values that a parameter allows, in words. `quote` marks a literal one. */
export function valuesOf(schema: z.core.JSONSchema.BaseSchema, quote: (value: unknown) => string): string {
  const { type, anyOf, items, minimum, maximum, enum: choices } = schema
  if (choices) return choices.map(quote).join(', ')
  if (anyOf) return anyOf.map((member) => valuesOf(member, quote)).join(', or ')
  if (type === 'array') return `list of ${valuesOf(Object(items), quote)}`
  return [type, minimum !== undefined && `from ${minimum}`, maximum !== undefined && `to ${maximum}`]
    .filter(Boolean)
    .join(' ')
}
