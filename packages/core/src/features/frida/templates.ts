import { z } from 'zod'

const name = z.string().min(1).max(1000)

/** Their options, and whether they export `run(offset, limit)`. The scripts are in packages/frida/templates. */
export const TEMPLATES = {
  'enumerate-modules': { options: z.strictObject({}), isPaged: true },
  'enumerate-exports': { options: z.strictObject({ module: name, query: name.optional() }), isPaged: true },
  'enumerate-threads': { options: z.strictObject({}), isPaged: true },
  'enumerate-java-classes': { options: z.strictObject({ query: name.optional() }), isPaged: true },
  'trace-native': {
    options: z.strictObject({ module: name, export: name, argumentCount: z.int().min(0).max(8).default(4) }),
    isPaged: false,
  },
  'trace-java': { options: z.strictObject({ className: name, method: name }), isPaged: false },
}

export type TemplateName = keyof typeof TEMPLATES

export const TEMPLATE_NAMES = Object.keys(TEMPLATES) as [TemplateName, ...TemplateName[]]
