import { Message, type Text } from './message.ts'

/** English with i18next's `{{placeholders}}`. Of a pair, the parameter `count` chooses. */
type Template = string | { one: string; other: string }

type Placeholders<Source> = Source extends `${string}{{${infer Name}}}${infer Rest}` ? Name | Placeholders<Rest> : never

type Values<Source> = Record<Placeholders<Source>, Text | number>

type Factory<Source extends Template> = Source extends { one: string; other: string }
  ? (params: Values<Source['one' | 'other']> & { count: number }) => Message
  : [Placeholders<Source>] extends [never]
    ? () => Message
    : (params: Values<Source>) => Message

/** The key under which a catalogue keeps what it was defined with. */
export const DEFINITION = Symbol('definition')

export type Catalogue<Name extends string, Templates extends Record<string, Template>> = {
  readonly [Key in keyof Templates]: Factory<Templates[Key]>
} & { readonly [DEFINITION]: { name: Name; templates: Templates } }

/** What a `messages.zh.ts` satisfies: the catalogue's name, and under it every one of its keys. */
export type Translation<English extends { [DEFINITION]: { name: string; templates: unknown } }> = Record<
  English[typeof DEFINITION]['name'],
  Record<keyof English[typeof DEFINITION]['templates'], string>
>

export const PLACEHOLDER = /\{\{(\w+)\}\}/g

function englishOf(template: Template, params: Record<string, Text | number>): string {
  const source = typeof template === 'string' ? template : template[params.count === 1 ? 'one' : 'other']
  return source.replace(PLACEHOLDER, (_, name: string) => String(params[name]))
}

/** Ids are stored, so a message whose parameters change needs a new key. What has the old id then shows its English. */
export function defineMessages<const Name extends string, const Templates extends Record<string, Template>>(
  name: Name,
  templates: Templates,
): Catalogue<Name, Templates> {
  const factories = Object.entries(templates).map(([key, template]) => [
    key,
    (params: Record<string, Text | number> = {}) => new Message(`${name}.${key}`, params, englishOf(template, params)),
  ])
  return { ...Object.fromEntries(factories), [DEFINITION]: { name, templates } }
}
