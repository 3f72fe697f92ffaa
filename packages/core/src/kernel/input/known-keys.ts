import type { Message } from '@droiddeck/messages'
import { ZodError, z } from 'zod'
import { messages } from './messages.ts'

type Schema = z.core.JSONSchema.BaseSchema

/** A union gives the keys of all its members. */
function keysAt(schema: Schema, path: readonly PropertyKey[]): string[] {
  const members = schema.anyOf ?? schema.oneOf
  if (members) return members.flatMap((member) => keysAt(member, path))
  const [step, ...rest] = path
  if (step === undefined) return Object.keys(schema.properties ?? {})
  return keysAt(Object(typeof step === 'number' ? schema.items : schema.properties?.[String(step)]), rest)
}

/** For each object in which `schema` refused a key, a sentence with the keys that it takes. */
export function knownKeys(error: unknown, schema: z.ZodType): Message[] {
  if (!(error instanceof ZodError)) return []
  const described = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })
  return error.issues
    .filter(({ code }) => code === 'unrecognized_keys')
    .flatMap(({ path }) => {
      const keys = [...new Set(keysAt(described, path))].join(', ')
      if (path.length === 0) return keys ? messages.keys({ keys }) : messages.noKeys()
      return keys ? messages.keysOf({ field: path.join('.'), keys }) : []
    })
}
