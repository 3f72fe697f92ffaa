import type { ListedTool } from '@droiddeck/core'

type Schema = ListedTool['inputSchema']

function boundsOf({ minimum, maximum }: Schema): string | null {
  if (minimum !== undefined && maximum !== undefined) return `${minimum} to ${maximum}.`
  return minimum !== undefined && minimum > 1
    ? `At least ${minimum}.`
    : maximum === undefined
      ? null
      : `At most ${maximum}.`
}

/**
 * Keeps the keywords that DSH understands. With any other, Code Mode shows the model its arguments as `unknown`. Bounds
 * on numbers move into the description. The pipeline checks every call against the whole schema all the same.
 */
export function lowerSchema(schema: Schema): Schema {
  const { type, properties, required, additionalProperties, items, anyOf, oneOf } = schema
  const choices = (anyOf ?? oneOf ?? (Array.isArray(type) ? type.map((one) => ({ type: one })) : undefined)) as
    | Schema[]
    | undefined
  const lowered = {
    type: Array.isArray(type) ? undefined : type,
    description: [schema.description, boundsOf(schema)].filter(Boolean).join(' ') || undefined,
    enum: schema.enum,
    const: schema.const,
    default: schema.default,
    oneOf: choices?.map(lowerSchema),
    items: typeof items === 'object' && !Array.isArray(items) ? lowerSchema(items) : undefined,
    properties:
      properties &&
      Object.fromEntries(Object.entries(properties).map(([name, one]) => [name, lowerSchema(Object(one))])),
    required,
    additionalProperties: typeof additionalProperties === 'boolean' ? additionalProperties : undefined,
  }
  return Object.fromEntries(Object.entries(lowered).filter(([, value]) => value !== undefined))
}
